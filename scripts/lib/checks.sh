# shellcheck shell=bash
# Runs named checks, and ends as a suite does.

passed=0
failed=0

# check TITLE COMMAND...: the command runs in a subshell, and its first failing step fails the check. Its output is
# shown only then. Bash ignores `set -e` within a condition, so call this as a plain command.
check() {
  local output status
  set +e
  output=$(
    exec 2>&1
    set -eE
    trap 'echo "failed: $BASH_COMMAND" >&2' ERR
    "${@:2}"
  )
  status=$?
  set -e
  if ((status == 0)); then
    passed=$((passed + 1))
    echo "Pass     $1"
  else
    failed=$((failed + 1))
    printf 'Fail     %s\n%s\n' "$1" "$output"
  fi
}

# exits_with CODE COMMAND...
exits_with() {
  local status=0
  "${@:2}" || status=$?
  ((status == $1))
}

# wait_until SECONDS COMMAND...
wait_until() {
  local end=$((SECONDS + $1))
  until "${@:2}"; do
    if ((SECONDS >= end)); then
      echo "not after $1 s: ${*:2}" >&2
      return 1
    fi
    sleep 0.1
  done
}

conclude() {
  echo "$passed passed, $failed failed, 0 skipped"
  exit $((failed != 0 || passed == 0))
}

# skip_host REASON: for what this machine lacks, never for what clproof gets wrong.
skip_host() {
  echo "Skip     $1"
  echo "0 passed, 0 failed, 1 skipped"
  exit 77
}
