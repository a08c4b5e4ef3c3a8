# shellcheck shell=bash
# A Windows of our own under Wine, whose OpenCL is this machine's.

# start_wine FOLDER USER: fails unless it can run a program. All its files lie in FOLDER. Sets `system32`.
start_wine() {
  # Wine must not touch the user's own prefix, home or desktop.
  unset "${!WINE@}" DISPLAY WAYLAND_DISPLAY
  export WINEPREFIX=$1/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
  wine_variables=(HOME="$1" TMPDIR="$1" XDG_RUNTIME_DIR="$1" USER="$2" LC_ALL=C.UTF-8)
  system32=$WINEPREFIX/drive_c/windows/system32
  in_wine wineboot --init && in_wine cmd /c exit && [[ -f $system32/opencl.dll ]]
}

# Ends the processes of this prefix alone.
stop_wine() {
  env "${wine_variables[@]}" wineserver --kill || true
  env "${wine_variables[@]}" wineserver --wait || true
}

# in_wine PROGRAM ARGUMENT...: its output has Unix line ends. With pipefail, the status is the program's.
in_wine() {
  env "${wine_variables[@]}" timeout 600 wine "$@" </dev/null | tr -d '\r'
}
