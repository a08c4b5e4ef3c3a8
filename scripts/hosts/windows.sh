# shellcheck shell=bash
# shellcheck disable=SC2154  # scripts/check_host sets root and build, and start_wine system32
# The libraries and cl_info, built with MinGW, installed, and run under Wine with PoCL as the driver.

# shellcheck source=../lib/mingw.sh
source "$root/scripts/lib/mingw.sh"
# shellcheck source=../lib/wine.sh
source "$root/scripts/lib/wine.sh"

# No code page has all of these letters.
readonly WINDOWS_USER='Zoë 李 Ж'
readonly NO_COMPILER=$'fail_call\tclCreateProgramWithSource\t-5'

try_host() {
  [[ $(uname -m) == x86_64 ]] || skip_host "Wine needs an x86-64 processor"
  require_packages build driver wine
  # shellcheck disable=SC2034  # scripts/check_host calls it
  before_removal=stop_wine
  if ! start_wine "$1" "$WINDOWS_USER" >"$1/wine.log" 2>&1; then
    tail -n 5 "$1/wine.log"
    skip_host "Wine cannot run a program on this machine"
  fi
  build_all
  cd "$1" || exit
  unset "${!CL_@}" "${!CLFFT_@}" CLPROOF_CACHE_DIR
  export OCL_ICD_VENDORS=pocl.icd XDG_CACHE_HOME=$1/cache CLFFT_CACHE_PATH="C:\\users\\$WINDOWS_USER\\clfft"
  export WINEPATH="Z:$prefix/bin;Z:$prefix/lib/clproof/clfft;Z:$build/windows/tests/bin"
  profile=$WINEPREFIX/drive_c/users/$WINDOWS_USER

  check "each DLL exports its header's functions alone, and needs only Windows and OpenCL" self_contained_dlls
  check "cl_info lists the device, and refuses one that is not there" listed_device
  check "cl_info names a registered driver that does not load" unloadable_driver
  check "the library generates the kernels that it does on Linux" \
    in_wine record_kernels check "Z:$root/fftlib/tests/recorded_kernels.txt"
  check "the examples in C and C++ find their tone" examples
  check "FFTs, DCTs, transposes and a convolution through the DLLs equal plain sums" transforms
  check "with a planted fault, each of them fails" planted_fault
  check "kernels and wisdom are in the user's LocalAppData, so a second run compiles nothing" cached_run
  check "CLPROOF_CACHE_DIR moves the cache" moved_cache
  conclude
}

build_all() {
  build_project clproof_faults
  prefix=$build/windows/prefix
  rm -rf "$prefix"
  gather_dependencies "$prefix" "$system32/opencl.dll"
  build_for_windows "$root" "$build/windows/project" "$prefix" -DCLPROOF_WERROR=ON
  cmake --install "$build/windows/project" >/dev/null
  build_for_windows "$root/packaging/tests/windows" "$build/windows/tests" "$prefix" \
    -DCMAKE_COMPILE_WARNING_AS_ERROR=ON
}

# with_fault FAULT PROGRAM: the layer lies below Wine, in this machine's ICD loader.
with_fault() {
  OPENCL_LAYERS=$build/lib/libclproof_faults.so CLPROOF_FAULTS=$1 CLPROOF_FAULTS_LOG=$PWD/fired in_wine "$2"
}

# self_contained_dll DLL HEADER PATTERN
self_contained_dll() {
  x86_64-w64-mingw32-objdump -p "$prefix/$1" >tables
  diff <(sed -n '/Name Pointer\] Table/,/^$/s/^\t\[.*\] //p' tables | sort) \
    <(grep -v '^static' "$prefix/$2" | grep -oP "^\\S.* \\K$3\\w+(?=\\()" | sort -u)
  diff <(sed -n 's/^\tDLL Name: //p' tables | sort -f) <(printf '%s.dll\n' KERNEL32 msvcrt opencl)
}

self_contained_dlls() {
  self_contained_dll bin/clproof_fft_c.dll include/clproof/fft.h clproof_fft_
  self_contained_dll lib/clproof/clfft/clFFT.dll include/clproof/clfft/clFFT.h clfft
}

listed_device() {
  in_wine cl_info | grep 'Portable Computing Language'
  in_wine cl_info --json cpu |
    jq --exit-status '.unloadable_drivers == [] and .platforms[0].devices[0].CL_DEVICE_MAX_COMPUTE_UNITS > 0'
  exits_with 2 in_wine cl_info gpu
}

unloadable_driver() {
  local key='HKLM\SOFTWARE\Khronos\OpenCL\Vendors'
  in_wine reg add "$key" /v "C:\\$WINDOWS_USER.dll" /t REG_DWORD /d 0
  in_wine reg add "$key" /v 'C:\disabled.dll' /t REG_DWORD /d 1
  in_wine reg add "$key" /v opencl.dll /t REG_DWORD /d 0
  in_wine cl_info --json | jq --exit-status --arg name "$WINDOWS_USER.dll" \
    '.unloadable_drivers | debug | length == 1 and (.[0] | contains($name) and contains("(error 126)"))'
  in_wine reg delete "$key" /f
}

examples() {
  in_wine columns | grep -x 'the peak is in bin 42'
  in_wine spectrum | grep -x 'the peak is in bin 42'
}

# Wine fills freed memory and checks the heap.
transforms() {
  WINEDEBUG=-all,warn+heap,err+heap in_wine library_test 2>&1 | tee transforms.log
  exits_with 1 grep :heap: transforms.log
}

planted_fault() {
  exits_with 1 with_fault $'skip_last_group\t*' library_test | tee planted
  diff <(grep -v '^Fail .*: wrong value at ' planted | cut -d, -f1) - <<<'0 passed'
}

cached_run() {
  grep '^wisdom1 ' "$profile/AppData/Local/clproof/wisdom.txt"
  ls "$profile"/{AppData/Local/clproof,clfft}/*.clproof-program
  rm -f fired
  with_fault "$NO_COMPILER" library_test
  [[ ! -s fired ]]
}

moved_cache() {
  mv "$profile/AppData/Local/clproof" "$profile/moved"
  CLPROOF_CACHE_DIR="C:\\users\\$WINDOWS_USER\\moved" with_fault "$NO_COMPILER" library_test
  exits_with 1 with_fault "$NO_COMPILER" library_test
}
