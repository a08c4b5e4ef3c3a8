# How every library and program of the project is declared.

function(clproof_configure_target target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  if(NOT MSVC)
    # A fused multiply-add would change the host references from one processor to the next.
    target_compile_options(${target} PRIVATE -ffp-contract=off -Wall -Wextra -Wpedantic -Wshadow -Wconversion
                                             -Wno-sign-conversion -Wno-missing-field-initializers)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # GCC 12 misreads std::string concatenation as an overlapping copy (GCC bug 105329).
    target_compile_options(${target} PRIVATE -Wno-restrict)
  endif()
  set_target_properties(${target} PROPERTIES COMPILE_WARNING_AS_ERROR ${CLPROOF_WERROR})
endfunction()

# clproof_library(NAME SOURCES ... [PUBLIC libraries...] [PRIVATE libraries...] [INCLUDE_ROOT folder])
#
# A library's headers are reachable only by linking it, and the project root is on no include path.
# That keeps the dependencies one-way: suites -> harness, fftlib; fftlib -> harness/ocl, harness/os.
# Within the harness, scripts/lib/folder_order.txt gives the order.
function(clproof_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "INCLUDE_ROOT" "SOURCES;PUBLIC;PRIVATE")
  add_library(${name} STATIC ${arg_SOURCES})
  clproof_configure_target(${name})
  if(arg_INCLUDE_ROOT)
    cmake_path(ABSOLUTE_PATH arg_INCLUDE_ROOT NORMALIZE)
    target_include_directories(${name} PUBLIC $<BUILD_INTERFACE:${arg_INCLUDE_ROOT}>)
  endif()
  target_link_libraries(${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
endfunction()

# clproof_export_only(TARGET PREFIX): a shared library shows only the functions with that prefix, which
# exports.map beside it also gives. MSVC knows no patterns, and shows all of the target's own files.
function(clproof_export_only target prefix)
  if(MSVC)
    set_target_properties(${target} PROPERTIES WINDOWS_EXPORT_ALL_SYMBOLS ON)
  elseif(APPLE)
    target_link_options(${target} PRIVATE LINKER:-exported_symbol,_${prefix}*)
  else()
    target_link_options(${target} PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map
                                          LINKER:--no-undefined)
  endif()
  if(WIN32)
    # MinGW would put "lib" before the name by which programs ask for it.
    set_target_properties(${target} PROPERTIES PREFIX "")
  endif()
endfunction()

# clproof_program(NAME SOURCES ... LIBRARIES ... [FOLDER folder]): without a FOLDER, it lands in bin/ of the
# build folder and is installed.
function(clproof_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "FOLDER" "SOURCES;LIBRARIES")
  if(NOT arg_FOLDER)
    set(arg_FOLDER bin)
    set_property(GLOBAL APPEND PROPERTY CLPROOF_PROGRAMS ${name})
  endif()
  add_executable(${name} ${arg_SOURCES})
  clproof_configure_target(${name})
  target_link_libraries(${name} PRIVATE ${arg_LIBRARIES})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${arg_FOLDER})
endfunction()

# clproof_add_suite(NAME): adds the folder NAME, and has `clproof` run the program NAME that it declares.
function(clproof_add_suite name)
  add_subdirectory(${name})
  add_dependencies(suites ${name})
  set_property(TARGET suites APPEND PROPERTY CLPROOF_NAMES ${name})
endfunction()
