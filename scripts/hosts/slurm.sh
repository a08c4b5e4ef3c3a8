# shellcheck shell=bash
# `clproof submit` on a real Slurm, with PoCL as the driver.

# Of many packs, so that each shard builds several programs.
readonly CASES=(sinpi.float_{special,accuracy} mad_sat.{char,uchar}_accuracy
  {fabs,step,dot,isnan}.{float,double}_accuracy)
# A wrong result, and a comment that makes the layer write to its log at every build.
readonly PLANTED=$'replace_source\tmad_sat\\(\tmad_hi(\nprepend_source\t/* */'
readonly PATIENCE=300

try_host() {
  require_packages build driver slurm
  build_project cl_info cl_report clproof suites clproof_faults
  local isolated=(unshare --net --uts --ipc --pid --mount-proc --kill-child) why
  # slurmd sets the groups of a job, which a user's own namespace forbids.
  if (($(id -u) != 0)); then isolated=(sudo "${isolated[@]}"); fi
  why=$("${isolated[@]}" true 2>&1) || skip_host "Slurm needs namespaces of its own: $why"
  # shellcheck disable=SC2016,SC2154  # the inner shell expands them; scripts/check_host sets root and build
  "${isolated[@]}" bash -euo pipefail -c \
    'for part in lib/checks lib/one_node_slurm hosts/slurm; do source "$0/$part.sh"; done; try_slurm "$@"' \
    "$root/scripts" "$build" "$1"
}

# try_slurm BUILD FOLDER
try_slurm() {
  built=$1
  export PATH=$built/bin:$PATH:/usr/sbin OCL_ICD_VENDORS=pocl.icd TMPDIR=$2 XDG_CACHE_HOME=$2/cache
  unset "${!CL_@}"
  # Its files end with the namespace.
  mount -t tmpfs -o mode=755 clproof "$2" || skip_host "Slurm needs a file system of its own"
  cd "$2" || exit
  if ! start_slurm "$2/slurm"; then
    tail -n 5 slurm/*.log || true
    skip_host "Slurm cannot run a job on this machine"
  fi
  check "a plain run finds the planted fault" plain_run
  check "one shard is requeued in mid-case and ends, another is cancelled there and fails the merge" interrupted_run
  check "resumed, they give the faults of the plain run" resumed_run
  check "a lost shard fails the merge of a passing run, and is named" lost_shard
  check "resumed, that run passes" recovered_shard
  conclude
}

with_planted_fault() {
  OPENCL_LAYERS=$built/lib/libclproof_faults.so CLPROOF_FAULTS=$PLANTED CLPROOF_FAULTS_LOG=$PWD/builds "$@"
}

# submit ARGUMENT...: sets `array` and `merge` to the numbers of the jobs.
submit() {
  local answer
  answer=$(clproof submit --shards 2 "$@")
  array=$(awk '/^Job .* runs/ { print $2 }' <<<"$answer")
  merge=$(awk '/^Job .* merges/ { print $2 }' <<<"$answer")
}

# merge_ends_as STATE FOLDER
merge_ends_as() {
  wait_until "$PATIENCE" is_in_state "$merge" 'COMPLETED|FAILED'
  tail -n 30 "$2"/shards/*.log "$2/merge.log"
  is_in_state "$merge" "$1"
}

# All but the times and the commands.
findings_in() {
  jq '[.faults[] | del(.rerun)], [.cases[] | {name, status, compared, wrong}], .unfinished' "$1/results.json"
}

has_result_or_let_one_build() {
  grep -qs '^{"result"' "$1" && return
  timeout 0.5 cat builds >/dev/null
  false
}

# start_and_hold_in_mid_case SHARD: while the layer's log is a pipe, a build waits for its reader. So the shard
# stops inside a case after it has finished others, however quick the machine is.
start_and_hold_in_mid_case() {
  local journal=out/shards/$1/test_builtins/journal.jsonl
  scontrol release "${array}_$1"
  wait_until "$PATIENCE" has_result_or_let_one_build "$journal"
  wait_until "$PATIENCE" awk 'END { exit !/^{"start"/ }' "$journal"
}

plain_run() {
  with_planted_fault clproof "${CASES[@]}" --results plain || (($? == 1))
  jq --exit-status '.unfinished == [] and any(.faults[]; .new and (.title | test("mad_sat")))' plain/results.json
}

interrupted_run() {
  rm -f builds
  mkfifo builds
  trap 'rm -f builds' EXIT
  with_planted_fault submit "${CASES[@]}" --jobs 1 --results out -- --hold --
  start_and_hold_in_mid_case 1
  scontrol requeue "${array}_1"
  wait_until "$PATIENCE" is_in_state "${array}_1" PENDING
  start_and_hold_in_mid_case 2
  scancel "${array}_2"
  wait_until "$PATIENCE" is_in_state "${array}_2" CANCELLED
  rm builds
  # Slurm holds a requeued job back for two minutes.
  scontrol update "JobId=${array}_1" StartTime=now
  merge_ends_as FAILED out
  grep -E '^Reused [1-9].*; [1-9][0-9]* left to run' out/shards/1.log
  diff <(grep -E '^(unfinished|missing): shard' out/merge.log) - <<<'unfinished: shard 2 of 2 of test_builtins'
}

resumed_run() {
  with_planted_fault submit "${CASES[@]}" --jobs 1 --results out --resume
  merge_ends_as FAILED out
  grep -E '^Reused [1-9].*; [1-9][0-9]* left to run' out/shards/2.log
  findings_in plain >plain.json
  findings_in out | diff plain.json -
}

lost_shard() {
  submit fabs.float_accuracy abs.char_accuracy --results 'lost 100%a' -- --hold --
  scancel "${array}_2"
  scontrol release "${array}_1"
  merge_ends_as FAILED 'lost 100%a'
  grep -x 'missing: shard 2 of 2 of test_builtins' 'lost 100%a/merge.log'
  grep -x '1 passed, 0 failed, 0 skipped' 'lost 100%a/merge.log'
}

recovered_shard() {
  submit fabs.float_accuracy abs.char_accuracy --results 'lost 100%a' --resume
  merge_ends_as COMPLETED 'lost 100%a'
  grep -x '2 passed, 0 failed, 0 skipped' 'lost 100%a/merge.log'
}
