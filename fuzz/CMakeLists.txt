# A libFuzzer target for each parser; scripts/fuzz runs them. Other builds declare them only for scripts/lint.

add_library(fuzzed_parsers INTERFACE)
target_link_libraries(fuzzed_parsers INTERFACE clproof_runner nlohmann_json::nlohmann_json)
if(CLPROOF_FUZZ)
  # The rest of the FFT library would take several times as long to build.
  file(GLOB problem_sources CONFIGURE_DEPENDS ../fftlib/problem/*.cpp)
  clproof_library(fft_parsers
    INCLUDE_ROOT ../fftlib/include
    SOURCES ${problem_sources} ../fftlib/device/measured_figures.cpp ../fftlib/device/profile.cpp
            ../fftlib/planner/decision.cpp ../fftlib/runtime/cache_folder.cpp ../fftlib/runtime/wisdom.cpp
    PUBLIC clproof_ocl fmt::fmt)
  target_include_directories(fft_parsers PUBLIC ../fftlib)
  target_link_libraries(fuzzed_parsers INTERFACE fft_parsers -fsanitize=fuzzer)
else()
  target_link_libraries(fuzzed_parsers INTERFACE clproof_fft_internals)
endif()

foreach(parser problem decision profile wisdom baseline journal)
  clproof_program(fuzz_${parser} FOLDER tests SOURCES ${parser}.cpp LIBRARIES fuzzed_parsers)
endforeach()
