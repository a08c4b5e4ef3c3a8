# shellcheck shell=bash
# A Slurm of one node. Start it as root, in namespaces of its own for the network, processes, mounts and the host's
# name: then it reaches only its own loopback, and ends with the shell that started it.

# start_slurm FOLDER: fails unless it can run a job.
start_slurm() {
  local folder=$1
  # Jobs must not reach a cluster that this machine belongs to, nor take the user's defaults for it.
  unset "${!SLURM_@}" "${!SBATCH_@}" "${!SQUEUE_@}" "${!SCANCEL_@}" "${!SCONTROL_@}"
  export SLURM_CONF=$folder/slurm.conf
  mkdir -p "$folder/state" "$folder/spool"
  cat >"$SLURM_CONF" <<CONF
ClusterName=check
SlurmctldHost=localhost(127.0.0.1)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthInfo=socket=$folder/munge.socket
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
MinJobAge=3600
StateSaveLocation=$folder/state
SlurmdSpoolDir=$folder/spool
SlurmctldPidFile=$folder/slurmctld.pid
SlurmdPidFile=$folder/slurmd.pid
NodeName=localhost NodeAddr=127.0.0.1 CPUs=2
PartitionName=check Nodes=localhost Default=YES
CONF
  # Without a second address, look-ups of names fail.
  { hostname localhost && ip link set lo up && ip address add 127.0.0.2/8 dev lo &&
    mungekey --keyfile="$folder/munge.key"; } || return 1
  munged --foreground --force --key-file="$folder/munge.key" --socket="$folder/munge.socket" \
    --pid-file="$folder/munged.pid" --seed-file="$folder/munged.seed" &>"$folder/munged.log" &
  wait_until 30 test -S "$folder/munge.socket" || return 1
  slurmctld -D &>"$folder/slurmctld.log" &
  slurmd -D &>"$folder/slurmd.log" &
  local job
  job=$(sbatch --parsable --output=/dev/null --wrap=true) && wait_until 60 is_in_state "$job" COMPLETED
}

state_of() {
  squeue --noheader --array --states=all --jobs="$1" --format=%T
}

is_in_state() {
  [[ $(state_of "$1") =~ ^($2)$ ]]
}
