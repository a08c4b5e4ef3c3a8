# shellcheck shell=bash
# A small Debian 12 for Arm64 in a folder, whose programs QEMU runs.

# PoCL brings Clang and the linker, and the rest serves the reproducers and the tests.
readonly ARM64_PACKAGES=(pocl-opencl-icd bash dash coreutils libxml2-utils libc6-dev ocl-icd-opencl-dev libfmt-dev
  libcli11-dev nlohmann-json3-dev libfftw3-dev libmpfr-dev libsleef-dev libgmock-dev)

# unpack_arm64_system FOLDER: keeps what it has unpacked before, if that has the same packages.
unpack_arm64_system() {
  if [[ -f $1.packages && $(<"$1.packages") == "${ARM64_PACKAGES[*]}" ]]; then return 0; fi
  rm -rf "$1" "$1.packages"
  mkdir -p "$1"
  # Only this mode leaves the files to a user who is not root. It runs no script of a package.
  mmdebstrap --quiet --mode=chrootless --variant=extract --arch=arm64 --skip=check/qemu \
    --include="${ARM64_PACKAGES[*]}" bookworm "$1" || return
  ln -s clang-15 "$1/usr/bin/cc"
  echo "${ARM64_PACKAGES[*]}" >"$1.packages"
}

# start_arm64_system FOLDER SHARED...: needs user and mount namespaces of its own, with which all of this ends. The
# SHARED folders have the same paths inside. Without a change of root, PoCL would not find its kernel library.
start_arm64_system() {
  local folder formats=/proc/sys/fs/binfmt_misc
  arm64_system=$1
  for folder in "${@:2}" /proc /sys /dev; do
    mkdir -p "$arm64_system$folder" && mount --rbind "$folder" "$arm64_system$folder" || return
  done
  # A namespace can have formats of its own from Linux 6.7 on. Before, the package has registered QEMU for all.
  if mount -t binfmt_misc binfmt_misc "$formats"; then
    cat /usr/lib/binfmt.d/qemu-aarch64.conf >"$formats/register" || return
  fi
  in_arm64 /bin/true
}

in_arm64() {
  timeout 3600 unshare --root="$arm64_system" --wd="$PWD" "$@"
}
