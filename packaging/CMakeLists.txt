# What `cmake --install` and CPack deliver. Every path in it is relative, so an installation can be moved.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(clfft_libdir ${CMAKE_INSTALL_LIBDIR}/clproof/clfft)
set(clfft_includedir ${CMAKE_INSTALL_INCLUDEDIR}/clproof/clfft)
set(config_dir ${CMAKE_INSTALL_LIBDIR}/cmake/clproof)

# clproof_install_library(TARGET NAME): users know it as clproof::NAME.
function(clproof_install_library target name)
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  install(TARGETS ${target} EXPORT clproof INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
endfunction()

clproof_install_library(clproof_fft fft)
clproof_install_library(clproof_fft_c fft_c)
install(DIRECTORY ../fftlib/c/include/ TYPE INCLUDE)
clproof_install_library(clproof_devices ocl)
clproof_install_library(clproof_ocl internal_ocl)
clproof_install_library(clproof_os internal_os)
if(with_suites)
  # CLI11 and nlohmann-json are compiled in, so the harness needs no package that the FFT library does not.
  clproof_install_library(clproof_harness harness)
  foreach(part text cli cases report baseline runner)
    clproof_install_library(clproof_${part} internal_${part})
  endforeach()
  install(DIRECTORY ${PROJECT_BINARY_DIR}/harness/include/ TYPE INCLUDE)
endif()
install(TARGETS clproof_clfft EXPORT clproof DESTINATION ${clfft_libdir} INCLUDES DESTINATION ${clfft_includedir})
install(DIRECTORY ../fftlib/include/ ../harness/ocl/include/ ../harness/devices/include/ TYPE INCLUDE)
install(DIRECTORY ../fftlib/clfft/include/ DESTINATION ${clfft_includedir})
install(DIRECTORY ../docs ../examples TYPE DOC)
install(FILES ../README.md ../CHANGELOG.md ../LICENSE copyright TYPE DOC)

write_basic_package_version_file(clproofConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(EXPORT clproof NAMESPACE clproof:: FILE clproofTargets.cmake DESTINATION ${config_dir})
install(FILES clproofConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/clproofConfigVersion.cmake DESTINATION ${config_dir})

function(clproof_install_pkg_config template folder name)
  file(RELATIVE_PATH up_to_prefix /${folder} /)
  configure_file(${template} ${name} @ONLY)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${name} DESTINATION ${folder})
endfunction()
list(TRANSFORM CMAKE_DL_LIBS PREPEND -l OUTPUT_VARIABLE dl_flags)
clproof_install_pkg_config(clproof-fft.pc.in ${CMAKE_INSTALL_LIBDIR}/pkgconfig clproof-fft.pc)
clproof_install_pkg_config(clproof-fft-c.pc.in ${CMAKE_INSTALL_LIBDIR}/pkgconfig clproof-fft-c.pc)
clproof_install_pkg_config(clproof-clfft.pc.in ${CMAKE_INSTALL_LIBDIR}/pkgconfig clproof-clfft.pc)
# For a build that asks for clFFT by its own name, and has this folder in PKG_CONFIG_PATH.
clproof_install_pkg_config(clproof-clfft.pc.in ${clfft_libdir}/pkgconfig clFFT.pc)

get_property(programs GLOBAL PROPERTY CLPROOF_PROGRAMS)
if(programs)
  install(TARGETS ${programs} DESTINATION bin)
endif()
if(with_suites)
  # Not TYPE DATA: programs look for exactly ../share/clproof.
  install(DIRECTORY ../baselines DESTINATION share/clproof)
  install(FILES ${PROJECT_BINARY_DIR}/share/clproof/suites.txt DESTINATION share/clproof)

  find_program(CLPROOF_HELP2MAN help2man)
  if(CLPROOF_HELP2MAN AND NOT CMAKE_CROSSCOMPILING)
    foreach(program IN LISTS programs)
      add_custom_command(OUTPUT ${program}.1 DEPENDS ${program} VERBATIM
        COMMAND ${CLPROOF_HELP2MAN} --no-info "--name=part of clproof, the OpenCL conformance harness"
                --output=${program}.1 $<TARGET_FILE:${program}>)
      list(APPEND man_pages ${CMAKE_CURRENT_BINARY_DIR}/${program}.1)
    endforeach()
    add_custom_target(man_pages ALL DEPENDS ${man_pages})
    install(FILES ${man_pages} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  else()
    message(STATUS "No man pages are made: they need help2man, and programs that run on this machine")
  endif()
endif()

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_PACKAGE_CONTACT "The clproof maintainers")
set(CPACK_PACKAGE_VENDOR clproof)
set(CPACK_PACKAGE_DESCRIPTION "Test suites for the built-in functions of OpenCL drivers and for FFT, transpose and DCT
kernels, and the FFT library that those kernels come from.")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "pocl-opencl-icd | opencl-icd, ocl-icd-opencl-dev, libfmt-dev")
include(CPack)

clproof_tests(package_tests LABEL package SOURCES tests/package_test.cpp LIBRARIES clproof_testing)
if(CLPROOF_BUILD_TESTS)
  list(JOIN programs " " program_words)
  target_compile_definitions(package_tests PRIVATE CLPROOF_PROGRAMS="${program_words}"
    CLPROOF_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}" CLPROOF_LIBDIR="${CMAKE_INSTALL_LIBDIR}")
  # So that the linters see the examples, and the build notices a change that breaks one.
  clproof_program(spectrum FOLDER tests SOURCES ../examples/fft/spectrum.cpp LIBRARIES clproof::fft)
  clproof_program(deconvolve FOLDER tests SOURCES ../examples/fft/deconvolve.cpp LIBRARIES clproof::fft)
  add_test(NAME Examples.DeconvolutionFindsItsBead COMMAND deconvolve)
  set_tests_properties(Examples.DeconvolutionFindsItsBead PROPERTIES
                       LABELS fftlib PASS_REGULAR_EXPRESSION "rose from 350 to 74[78][0-9]\n")
  clproof_program(columns FOLDER tests SOURCES ../examples/c/columns.c LIBRARIES clproof::fft_c m)
  clproof_program(example_suite FOLDER tests SOURCES ../examples/suite/test_scale.cpp LIBRARIES clproof::harness)
  # Likewise for the test that `scripts/check_host windows` runs.
  clproof_program(library_test FOLDER tests SOURCES tests/windows/library_test.cpp
                  LIBRARIES clproof::fft_c clproof::clfft Threads::Threads)
endif()
