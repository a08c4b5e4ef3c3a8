clproof_program(mock_suite FOLDER tests SOURCES mock_suite.cpp LIBRARIES clproof_runner)
