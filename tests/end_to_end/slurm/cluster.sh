#!/bin/bash
# cluster.sh FOLDER COMMAND...: runs COMMAND against a one-node Slurm that keeps its files in FOLDER.
# It lives in namespaces of its own, where loopback is the only network, and every daemon and job
# ends with this script. Needs root, as slurmd does.
set -euo pipefail
if (($$ != 1)); then
  exec unshare --net --uts --pid --mount-proc --fork --kill-child bash "$0" "$@"
fi
folder=$1
shift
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
AuthInfo=socket=$folder/munge.socket
StateSaveLocation=$folder/state
SlurmdSpoolDir=$folder/spool
SlurmctldPidFile=$folder/slurmctld.pid
SlurmdPidFile=$folder/slurmd.pid
SlurmctldLogFile=$folder/slurmctld.log
SlurmdLogFile=$folder/slurmd.log
MailProg=/bin/true
MpiDefault=none
ProctrackType=proctrack/linuxproc
TaskPlugin=task/affinity
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
GresTypes=gpu
$(slurmd -C | sed -n '1s/ RealMemory=.*//p') NodeAddr=127.0.0.1 Gres=gpu:1
PartitionName=all Nodes=ALL Default=YES
END
# Slurm wants a device file for a GPU, and never opens it.
echo "Name=gpu File=/dev/null" >"$folder/gres.conf"
echo "CgroupPlugin=cgroup/v1" >"$folder/cgroup.conf" # v2 needs systemd; neither is used here
slurmctld
slurmd

cd "$folder"
timeout 300 "$@" || {
  status=$?
  tail -n 20 ./*.log ./*.out >&2
  exit "$status"
}
