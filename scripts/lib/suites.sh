# shellcheck shell=bash
# Runs several suites with one command line and sums up their results.

readonly FLAG_PATTERN='^(-[vw]|--(version|verbose|wimpy|list|all-devices|no-isolate|resume|gtest_list_tests|gtest_also.*|.*=.*))$'
readonly DEVICE_FILTER_PATTERN='^(p?id[0-9]+|(cl_device_type_)?(all|cpu|gpu|accelerator|custom|default))$'

# Sorts the command line into `options`, `names`, `results` and `junit`.
read_arguments() {
  while (($# > 0)); do
    case $1 in
      --results=?* | --gtest_output=?*) set -- "${1%%=*}" "${1#*=}" "${@:2}" && continue ;;
      --list | --gtest_list_tests | -v | --version) only_prints=true ;;
    esac
    if [[ $1 == --results && -n ${2:-} ]]; then
      results=$2 && shift
    elif [[ $1 == --gtest_output && -n ${2:-} ]]; then
      junit=$2 && shift
    elif [[ $1 =~ $FLAG_PATTERN || ${1,,} =~ $DEVICE_FILTER_PATTERN ]]; then
      options+=("$1")
    elif [[ $1 == -* ]]; then
      options+=("${@:1:2}") && if (($# > 1)); then shift; fi
    else
      names+=("$1")
    fi
    shift
  done
}

# out/junit.xml becomes out/junit_SUITE.xml, so that no suite overwrites another's file.
file_for_suite() {
  local file=$1 suite=$2
  case ${file##*/} in
    '') printf '%s' "$file" ;;
    xml) printf 'xml:%s.xml' "$suite" ;;
    *.*) printf '%s_%s.%s' "${file%.*}" "$suite" "${file##*.}" ;;
    *) printf '%s_%s' "$file" "$suite" ;;
  esac
}

# Fails, with the suite's message in `refusal`, if the suite does not take the options and these names.
accepts() {
  local code=0
  refusal=$("$programs/$1" --list --results "$results/$1" "${options[@]}" "${@:2}" 2>&1 >/dev/null) || code=$?
  if ((code != 0 && code != 2)); then
    echo "$1 cannot run (exit code $code): $refusal" >&2
    exit 2
  fi
  return "$code"
}

# Exits with 2 unless some suite takes the options and the name, if one is given.
require_a_taker() {
  local suite refusals=()
  for suite in $suite_list; do
    if accepts "$suite" "$@"; then return 0; fi
    refusals+=("$refusal")
  done
  printf '%s\n' "${refusals[@]}" >&2
  exit 2
}

# Holds the lock that a suite takes on its own folder, until the script ends.
lock_results() {
  local code=0
  mkdir -p -- "$results" && exec 9>>"$results/.lock" || exit 2
  flock --nonblock --conflict-exit-code 9 9 || code=$?
  # Any other error: the file system has no locks.
  if ((code == 9)); then
    echo "another run is using '$results'" >&2
    exit 2
  fi
}

# Runs one suite, and adds its verdicts to `verdicts` and its results to `statuses`.
run_suite() {
  local suite=$1 name own=() code=0 started file
  for name in "${names[@]}"; do
    if accepts "$suite" "$name"; then own+=("$name"); fi
  done
  if ((${#names[@]} > 0 && ${#own[@]} == 0)); then return 0; fi
  if ! accepts "$suite" "${own[@]}"; then
    verdicts+=("$refusal; left out")
    return 0
  fi

  if [[ -n $junit ]]; then own+=(--gtest_output "$(file_for_suite "$junit" "$suite")"); fi
  started=$(date +%s.%N)
  # The first suite moves the earlier run of all aside, once it knows that the command line is good.
  CLPROOF_SUITES_OF_RUN=$suites_to_clear \
    CL_CONFORMANCE_RESULTS_FILENAME=$(file_for_suite "${CL_CONFORMANCE_RESULTS_FILENAME:-}" "$suite") \
    "$programs/$suite" --baseline auto --results "$results/$suite" "${options[@]}" "${own[@]}" 9>&- || code=$?
  suites_to_clear=
  if ((code == 2 || code > 128)); then exit "$code"; fi
  if $only_prints; then return 0; fi
  if ((code != 77 && exit_code != 1)); then exit_code=$((code == 0 ? 0 : 1)); fi
  echo

  local before=${#folders[@]}
  while IFS= read -r -d '' file; do
    statuses+=$(cut -d, -f2 "$file")$'\n'
    name=${file#"$results/"}
    folders+=("${file%/*}")
    verdicts+=("${name%/*}: $(sed -n 's/^ "verdict": "\(.*\)",$/\1/p' "${file%.csv}.json")")
  done < <(find -H "$results/$suite" -name .earlier -prune -o -name results.csv -newermt "@$started" -print0 \
    2>/dev/null | sort -z)
  if ((${#folders[@]} == before)); then
    verdicts+=("$suite: no results (exit code $code)")
    is_whole=false exit_code=1
    # It may not have got as far as moving the earlier run's joined files aside.
    [[ -e $results/journal.jsonl ]] || rm -f -- "$results"/{results.json,results.csv,junit.xml,report.html}
  fi
}

count_statuses() {
  grep -cxE "$1" <<<"$statuses" || true
}

# run_suites PROGRAMS_FOLDER DEFAULT_RESULTS_FOLDER "SUITE..." ARGUMENT...: exits as a suite does.
run_suites() {
  local programs=$1 results=$2 suite_list=$3
  local options=() names=() junit='' only_prints=false refusal='' verdicts=() folders=() statuses=''
  local exit_code=77 is_whole=true suites_to_clear=$suite_list name suite
  read_arguments "${@:4}"
  if ((${#names[@]} == 0)); then require_a_taker; fi
  for name in "${names[@]}"; do require_a_taker "$name"; done

  if ! $only_prints; then lock_results; fi
  for suite in $suite_list; do run_suite "$suite"; done
  if $only_prints; then exit 0; fi

  # Devices stay apart, and shards wait for each other. The verdict does not depend on the joined files.
  local where="The results are in $results"
  if $is_whole && ((${#folders[@]} > 0)) && [[ ! " ${options[*]}" =~ \ --(all-devices|shard) ]]; then
    if "$programs/cl_report" merge "${folders[@]}" --results "$results" >/dev/null || (($? != 2)); then
      where+="; report.html there shows them"
    fi
  fi

  local words=([0]=PASS [1]=FAIL [77]='every case was skipped')
  printf '%s\n' "${verdicts[@]}" "$where" "Verdict: ${words[exit_code]}"
  echo "$(count_statuses Pass) passed, $(count_statuses 'Fail|Crash|Timeout|UnexpectedPass') failed," \
    "$(count_statuses 'Skip|Measured|ExpectedFail') skipped"
  exit "$exit_code"
}
