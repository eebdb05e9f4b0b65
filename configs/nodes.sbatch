#!/bin/bash
# Runs one sweep on every node of the job, and names the cards that fall behind their peers;
# docs/clusters.md has the details.
#
#   sbatch --nodes=64 configs/nodes.sbatch FOLDER [run options]
#
# A bad node is what we are looking for: it must stop neither the others nor the report.
#SBATCH --no-kill
#SBATCH --no-requeue
#SBATCH --job-name=gpubench-nodes
#SBATCH --exclusive
#SBATCH --mem=0
#SBATCH --ntasks-per-node=1
#SBATCH --time=1:00:00
set -euo pipefail

# A folder for each job, so that a node that dies is not judged by an earlier file.
folder=${1:?name a folder for the results}/$SLURM_JOB_ID
shift
host=${GPUBENCH_HOST:-gpubench-host}
nodes=$(scontrol show hostnames "$SLURM_JOB_NODELIST")
batch_node=$SLURMD_NODENAME
mkdir -p "$folder"

# Fails if a node's results are missing.
report() {
  local files=() status=0
  for node in $nodes; do
    if [[ -s $folder/node-$node.json ]]; then
      files+=("$folder/node-$node.json")
    else
      echo "node $node wrote no results"
      status=1
    fi
  done
  ((${#files[@]} > 0)) && "$host" report "${files[@]}" --output "$folder/findings.json" &&
    "$host" report "${files[@]}" && return "$status"
}

# This script dies with its node. Slurm would then hold the other nodes until the time limit, and
# nothing would report on them.
stand_by() {
  exec &>"$folder/stand-by.log"
  local left steps
  until left=$(squeue --noheader --jobs="$SLURM_JOB_ID" --format=%N) && [[ $left ]] &&
    left=$(scontrol show hostnames "$left") && ! grep -qxF "$batch_node" <<<"$left"; do
    sleep 10
  done
  until steps=$(squeue --noheader --jobs="$SLURM_JOB_ID" --steps --format=%j) &&
    ! grep -qx sweep <<<"$steps"; do
    sleep 2
  done
  report >"$folder/report.txt"
  scancel "$SLURM_JOB_ID"
}

if ((SLURM_JOB_NUM_NODES > 1)); then
  srun --job-name=stand-by --overlap --no-kill --nodes=1 --ntasks=1 --exclude="$batch_node" bash -c \
    "$(declare -p folder host nodes batch_node && declare -f report stand_by); stand_by" &>/dev/null &
fi

status=0
srun --job-name=sweep --overlap --no-kill --whole --cpu-bind=none --kill-on-bad-exit=0 --wait=0 \
  --label "$host" --quiet "$@" --output "$folder/node-{host}.json" || status=$?
report | tee "$folder/report.txt" || status=1
rm -f "$folder/stand-by.log"
exit "$status"
