# shellcheck shell=bash
# The set-up that scripts/run and scripts/test share. CLPROOF_BUILD_DIR moves the build; CLPROOF_PRESET names
# its CMake preset.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
preset=${CLPROOF_PRESET:-default}
case $preset in
  debug | sanitize | fuzz) build=${CLPROOF_BUILD_DIR:-$root/build-$preset} ;;
  *) build=${CLPROOF_BUILD_DIR:-$root/build} ;;
esac

# shellcheck source=packages.sh
source "$root/scripts/lib/packages.sh"

# build_quietly SOURCE FOLDER OPTION... -- [TARGET...]: prints the details only if something goes wrong.
build_quietly() {
  local source=$1 folder=$2 log=$2/build.log options=()
  shift 2
  while [[ $1 != -- ]]; do options+=("$1") && shift; done
  shift
  mkdir -p "$folder"
  if command -v ccache >/dev/null; then export CMAKE_CXX_COMPILER_LAUNCHER=ccache; fi
  if ! { cmake -S "$source" -B "$folder" "${options[@]}" &&
    cmake --build "$folder" --parallel "$(nproc)" ${1:+--target} "$@"; } >"$log" 2>&1; then
    tail -n 60 "$log" >&2
    echo "The build failed; $log has all of its output." >&2
    exit 2
  fi
}

# build_project [TARGET...]
build_project() {
  mkdir -p "$build"
  build=$(cd "$build" && pwd)
  if [[ ! -x $build/bin/cl_info ]]; then echo "Building in $build. The first build takes a few minutes." >&2; fi
  build_quietly "$root" "$build" --preset "$preset" -- "$@"
}

# A registered driver may offer no device, so this asks cl_info. Someone who chose drivers by a variable keeps them.
require_a_device() {
  if [[ -n ${OCL_ICD_VENDORS:-}${OCL_ICD_FILENAMES:-} ]]; then return 0; fi
  if ! env -u CL_DEVICE_TYPE -u CL_PLATFORM_INDEX -u CL_DEVICE_INDEX "$build/bin/cl_info" -l >/dev/null 2>&1; then
    echo "There is no OpenCL device, so PoCL will provide one on the CPU."
    require_packages driver
  fi
}
