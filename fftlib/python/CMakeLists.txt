# What `pip install` builds: the C interface alone, with fmt compiled in.
cmake_minimum_required(VERSION 3.25...4.1)
project(clproof_python LANGUAGES C CXX)

execute_process(
  COMMAND ${Python_EXECUTABLE} -c
          "import importlib.metadata as m; print(m.distribution('cmeel-fmt').locate_file('cmeel.prefix/include'))"
  OUTPUT_VARIABLE fmt_headers OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
add_library(fmt::fmt INTERFACE IMPORTED)
target_include_directories(fmt::fmt INTERFACE ${fmt_headers})
target_compile_definitions(fmt::fmt INTERFACE FMT_HEADER_ONLY)
# Without <fmt/ranges.h>, so that this build shows a source that needs it with a recent fmt.
target_precompile_headers(fmt::fmt INTERFACE
  <fmt/format.h> <algorithm> <functional> <map> <memory> <optional> <variant> <vector>)

add_subdirectory(../.. clproof EXCLUDE_FROM_ALL)
install(TARGETS clproof_fft_c LIBRARY DESTINATION clproof/fft NAMELINK_SKIP)
