# shellcheck shell=bash
# The virtual environment of the Python package's tests and linters. Source build.sh first.

# require_python_tools: sets `venv`, and makes it anew if it is unfinished or its requirements have changed.
# shellcheck disable=SC2154  # build.sh sets root and build
require_python_tools() {
  local wanted=$root/fftlib/python/requirements.txt
  mkdir -p "$build"
  venv=$(cd "$build" && pwd)/venv
  if cmp -s "$wanted" "$venv/requirements.txt"; then return 0; fi
  require_packages python
  echo "Installing the Python tools in $venv"
  python3 -m venv --clear "$venv"
  "$venv/bin/pip" install --quiet --disable-pip-version-check --no-compile --requirement "$wanted"
  cp "$wanted" "$venv/requirements.txt"
}
