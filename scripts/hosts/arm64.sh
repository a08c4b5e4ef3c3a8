# shellcheck shell=bash
# shellcheck disable=SC2154  # scripts/check_host sets root and build
# Everything, cross-built for Arm64 and run under QEMU, with Debian's PoCL for Arm64 as the driver.

# A kernel takes about 8 s to build there, so each suite runs a few cases. Those of the built-ins reach the references
# that depend on the host: NEON, long double, and the sign of char.
declare -rA SLICES=(
  [test_builtins]='exp.float_accuracy sin.double_accuracy fma.double_accuracy mad_sat.char_accuracy sinpi.float_special'
  [test_kernels]='expressions.0000 scan.0000'
  [test_fft]='--problem r2c,f64,127x6'
  [test_transpose]='--problem transpose,f32,37x101'
  [test_dct]='--problem dct2,f64,60x7'
)

try_host() {
  require_packages build arm64
  local isolated=(unshare --map-root-user --mount) why
  why=$("${isolated[@]}" true 2>&1) || skip_host "The Arm64 system needs namespaces of its own: $why"
  mkdir -p "$build/arm64"
  build=$(cd "$build/arm64" && pwd)
  # shellcheck source=../lib/arm64_system.sh
  source "$root/scripts/lib/arm64_system.sh"
  unpack_arm64_system "$build/system" || exit 2
  build_quietly "$root" "$build/project" --toolchain "$root/cmake/aarch64-linux-gnu.cmake" -DCLPROOF_WERROR=ON \
    -DCMAKE_SYSROOT="$build/system" "-DCMAKE_CROSSCOMPILING_EMULATOR=unshare;--root=$build/system" --
  # shellcheck disable=SC2016  # the inner shell expands them
  "${isolated[@]}" bash -euo pipefail -c \
    'for part in lib/checks lib/arm64_system hosts/arm64; do source "$0/scripts/$part.sh"; done; try_arm64 "$0" "$@"' \
    "$root" "$build" "$1"
}

# try_arm64 SOURCE BUILD FOLDER
try_arm64() {
  local suite
  built=$2/project
  unset "${!CL_@}" "${!CLFFT_@}" CLPROOF_CACHE_DIR
  export PATH=$built/bin:$PATH OCL_ICD_VENDORS=pocl.icd TMPDIR=$3 XDG_CACHE_HOME=$3/cache
  cd "$3" || exit
  if ! start_arm64_system "$2/system" "$1" "$built" "$3" &>start.log; then
    tail -n 5 start.log
    skip_host "QEMU cannot run a program on this machine"
  fi
  check "the host tests pass" host_tests
  check "the screen uses NEON, and agrees with MPFR" neon_screen
  check "cl_info lists the device" listed_device
  for suite in test_{builtins,kernels,fft,transpose,dct}; do
    check "a slice of $suite passes, and fails with a planted fault" slice "$suite"
  done
  check "a crash costs one case" contained_crash
  check "a hang is ended, and the run goes on" contained_hang
  conclude
}

# QEMU runs vfork() as fork(), so posix_spawn() cannot tell its caller that a program is missing.
host_tests() {
  ctest --test-dir "$built" --parallel "$(nproc)" --output-on-failure --no-tests=error -L '^unit$' \
    --exclude-regex '^Process.ThatDoesNotExistIsNamed$'
}

neon_screen() {
  aarch64-linux-gnu-nm --dynamic "$built/bin/test_builtins" | grep 'Sleef_.*advsimd'
  in_arm64 "$built/tests/builtins_unit_tests" --gtest_filter='PairScreen.GivesTheErrorsThatMpfrGives' |
    grep 'PASSED.* 1 test'
}

listed_device() {
  in_arm64 cl_info --json | jq --exit-status '.platforms[0].devices[0].CL_DEVICE_VERSION | contains("aarch64")'
}

# with_fault FAULT COMMAND...
with_fault() {
  in_arm64 env OPENCL_LAYERS="$built/lib/libclproof_faults.so" CLPROOF_FAULTS="$1" "${@:2}"
}

slice() {
  local cases
  read -ra cases <<<"${SLICES[$1]}"
  in_arm64 "$1" --baseline auto "${cases[@]}"
  exits_with 1 with_fault $'skip_kernel\t*' "$1" --baseline auto "${cases[@]}" | tee planted
  grep '^0 passed' planted
}

contained_crash() {
  exits_with 1 with_fault $'crash_kernel\tceil_*' test_builtins --widths 1 --jobs 1 {ceil,floor}.float_accuracy | tee crashed
  grep '^Pass 1, Fail 0, Crash 1, Timeout 0,' crashed
}

contained_hang() {
  CLPROOF_FAULTS_LOG=$PWD/fired exits_with 1 with_fault $'hang_kernel\t*' \
    test_transpose --timeout 30 --jobs 1 square.8x8_float small_matrix.5x7_double | tee hung
  grep '^Pass 0, Fail 0, Crash 0, Timeout 2,' hung
  [[ -s fired ]]
}
