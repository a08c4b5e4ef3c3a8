# shellcheck shell=bash
# The system packages that the project needs, and how the missing ones get installed.

# Purpose, the package on Debian 12 and Ubuntu 24.04, and the program or header that shows it on other systems.
# Packages without one are optional there. Those for `ci` serve tests that are skipped without them.
readonly PACKAGE_TABLE='
build  g++                 c++
build  make                make
build  cmake               cmake
build  pkgconf             pkg-config
build  ocl-icd-opencl-dev  CL/cl.h
build  libfmt-dev          fmt/format.h
build  libcli11-dev        CLI/CLI.hpp
build  nlohmann-json3-dev  nlohmann/json.hpp
build  libfftw3-dev        fftw3.h
build  libmpfr-dev         mpfr.h
build  libsleef-dev        sleef.h
build  libgtest-dev        gtest/gtest.h
build  libgmock-dev        gmock/gmock.h
test   clinfo              clinfo
test   libxml2-utils       xmllint
test   help2man            help2man
test   git                 git
test   locales             localedef
test   dpkg-dev
test   file
test   oclgrind
python python3-venv        python3
ci     chromium
ci     clang-15
ci     llvm-spirv-15
ci     parallel
ci     python3-gpyfft
ci     clfft-client
ci     libclfft-dev
ci     libvkfft-dev
lint   jq                  jq
lint   clang-format        clang-format
lint   clang-tidy          clang-tidy
lint   shellcheck          shellcheck
fuzz   clang               clang++
fuzz   libclang-rt-dev
slurm  slurmctld           slurmctld
slurm  slurmd              slurmd
slurm  slurm-client        sbatch
slurm  munge               munged
slurm  iproute2            ip
slurm  jq                  jq
wine   g++-mingw-w64-x86-64-posix  x86_64-w64-mingw32-g++
wine   wine                wine
wine   wine64
wine   jq                  jq
arm64  g++-aarch64-linux-gnu  aarch64-linux-gnu-g++
arm64  qemu-user-static    qemu-aarch64-static
arm64  mmdebstrap          mmdebstrap
arm64  jq                  jq
driver pocl-opencl-icd     pocl.icd
'

uses_apt() {
  command -v apt-get >/dev/null && command -v dpkg-query >/dev/null
}

is_present() {
  local package=$1 sign=$2
  if uses_apt; then
    dpkg-query --show --showformat='${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed
  elif [[ $sign == *.icd ]]; then
    [[ -f /etc/OpenCL/vendors/$sign ]]
  elif [[ $sign == *.h* ]]; then
    printf '#if !__has_include(<%s>)\n#error\n#endif\n' "$sign" | "${CXX:-c++}" -E -x c++ - >/dev/null 2>&1
  else
    [[ -z $sign ]] || command -v "$sign" >/dev/null
  fi
}

# require_packages PURPOSE...: installs what is missing, or names it and exits with 2.
require_packages() {
  local purpose package sign missing=() as_root=()
  while read -r purpose package sign; do
    if [[ -n $package && " $* " == *" $purpose "* ]] && ! is_present "$package" "$sign"; then
      missing+=("$package")
    fi
  done <<<"$PACKAGE_TABLE"
  if ((${#missing[@]} == 0)); then return 0; fi

  if ! uses_apt; then
    echo "Packages are missing. Install what your system calls these Debian packages: ${missing[*]}" >&2
    exit 2
  fi
  if (($(id -u) != 0)); then as_root=(sudo); fi
  echo "Installing missing packages${as_root[*]:+ with sudo}: ${missing[*]}"
  # One unreachable source must not stop an installation that does not need it.
  "${as_root[@]}" apt-get -qq update || true
  if ! "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get -qq -y -o Dpkg::Use-Pty=0 --no-install-recommends install "${missing[@]}" >/dev/null; then
    echo "That failed. As root, run: apt-get install ${missing[*]}" >&2
    exit 2
  fi
}
