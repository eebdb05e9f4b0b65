#!/bin/bash
# cluster.sh FOLDER NODES SBATCH_ARGUMENT...: submits a job to a Slurm that keeps its files in FOLDER,
# and prints each state that its tasks ended in.
# It lives in namespaces of its own, where loopback is the only network, and every daemon and job
# ends with this script. Needs root, as slurmd does.
#
# The nodes are n1, n2 and so on, with two GPUs each, of which GRES_FLAGS gives the Flags in gres.conf.
# Once there is a file FOLDER/n1.dies, every process on n1 is killed; FOLDER/n1.down follows.
set -euo pipefail
if (($$ != 1)); then
  exec unshare --net --uts --pid --mount-proc --fork --kill-child bash "$0" "$@"
fi
folder=$1
nodes=$2
shift 2
PATH=$PATH:/usr/sbin
ip link set lo up
ip address add 127.0.0.2/8 dev lo # getaddrinfo finds nothing while 127.0.0.1 is the only address
hostname localhost

mkdir -p "$folder"/{state,spool}
mungekey --create --keyfile="$folder/munge.key"
munged --force --socket="$folder/munge.socket" --key-file="$folder/munge.key" \
  --pid-file="$folder/munge.pid" --log-file="$folder/munge.log" --seed-file="$folder/munge.seed"

export SLURM_CONF=$folder/slurm.conf
cat >"$SLURM_CONF" <<END
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
AuthInfo=socket=$folder/munge.socket,cred_expire=10
StateSaveLocation=$folder/state
SlurmdSpoolDir=$folder/spool/%n
SlurmctldPidFile=$folder/slurmctld.pid
SlurmdPidFile=$folder/slurmd-%n.pid
SlurmctldLogFile=$folder/slurmctld.log
SlurmdLogFile=$folder/slurmd-%n.log
MailProg=/bin/true
MpiDefault=none
ProctrackType=proctrack/linuxproc
TaskPlugin=task/affinity
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
GresTypes=gpu
NodeName=DEFAULT $(slurmd -C | sed -n '1s/^NodeName=[^ ]* \(.*\) RealMemory=.*/\1/p') Gres=gpu:2
$(for i in $(seq "$nodes"); do
  echo "NodeName=n$i NodeHostname=localhost NodeAddr=127.0.0.1 Port=$((7000 + i))"
done)
PartitionName=all Nodes=ALL Default=YES
END
# Slurm wants a device file for a GPU, and never opens it.
printf "Name=gpu File=%s${GRES_FLAGS:+ Flags=$GRES_FLAGS}\n" /dev/null /dev/zero >"$folder/gres.conf"
# Version 2 needs systemd. Without task/cgroup neither is used, and no device is constrained.
printf '%s\n' CgroupPlugin=cgroup/v1 ConstrainDevices=yes >"$folder/cgroup.conf"
slurmctld

# A node is a PID namespace, so that nothing on it outlives its first process. The controller is
# told of its death at once, and would otherwise wait for SlurmdTimeout.
run_node() {
  unshare --pid --mount-proc --fork --kill-child bash -c \
    'slurmd -N "$1" && until [[ -e $2 ]]; do sleep 0.2; done' node "$1" "$folder/$1.dies"
  scontrol update NodeName="$1" State=DOWN Reason=died
  touch "$folder/$1.down"
}
for i in $(seq "$nodes"); do
  run_node "n$i" &>"$folder/node-n$i.log" &
done

cd "$folder"
sbatch --quiet "$@"
# sbatch --wait asks at intervals that soon grow to half a minute.
timeout 150 bash -c 'while [[ $(squeue --noheader) ]]; do sleep 0.5; done' || true
squeue --noheader --states=all --format=%T | sort -u
tail -n 20 ./*.log ./*.out >&2
