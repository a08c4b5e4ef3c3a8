# shellcheck shell=bash
# Builds for Windows with MinGW. Source build.sh first.

# gather_dependencies FOLDER OPENCL_DLL: Debian has none of them for MinGW, but headers serve any system, and
# MinGW links with a DLL itself.
gather_dependencies() {
  local part
  mkdir -p "$1/include" "$1/share/cmake/fmt" "$1/lib"
  for part in include/{CL,CLI,fmt,nlohmann}; do ln -sfn "/usr/$part" "$1/$part"; done
  # Copies, since they find the headers from where they lie.
  cp -rp /usr/share/cmake/{CLI11,nlohmann_json} "$1/share/cmake"
  cp "$2" "$1/lib/libOpenCL.dll.a"
  echo "set(PACKAGE_VERSION $(pkg-config --modversion fmt))
set(PACKAGE_VERSION_COMPATIBLE TRUE)" >"$1/share/cmake/fmt/fmt-config-version.cmake"
  cat >"$1/share/cmake/fmt/fmt-config.cmake" <<CONFIG
if(NOT TARGET fmt::fmt)
  add_library(fmt::fmt INTERFACE IMPORTED)
  target_include_directories(fmt::fmt INTERFACE "$1/include")
  target_compile_definitions(fmt::fmt INTERFACE FMT_HEADER_ONLY)
endif()
CONFIG
}

# build_for_windows SOURCE FOLDER PREFIX [OPTION...]: PREFIX holds the dependencies.
# shellcheck disable=SC2154  # build.sh sets root
build_for_windows() {
  build_quietly "$1" "$2" --toolchain "$root/cmake/mingw-w64.cmake" "-DCMAKE_FIND_ROOT_PATH=$3" \
    -DCMAKE_INSTALL_PREFIX="$3" "${@:4}" --
}
