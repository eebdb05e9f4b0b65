#!/bin/bash
# Splits one sweep over a job array; docs/clusters.md has the details.
#
#   sbatch [--array=0-15] configs/shards.sbatch FOLDER [run options]
#   gpubench-host merge FOLDER/shard-*.json --output results.json
#
#SBATCH --job-name=gpubench-shards
#SBATCH --array=0-7
#SBATCH --ntasks=1
#SBATCH --cpus-per-task=4
#SBATCH --gres=gpu:1
#SBATCH --requeue
#SBATCH --time=1:00:00
set -euo pipefail

folder=${1:?name a folder for the results}
shift
mkdir -p "$folder"

# To repeat some shards of eight: SHARDS=8 sbatch --array=2,5 ...
shards=${SHARDS:-$((SLURM_ARRAY_TASK_MAX + 1))}

# Whether the kernel hides the GPUs that were not granted. The setting is that plugin's.
is_fenced() {
  local config
  config=$(scontrol show config) && grep -q '^ConstrainDevices *= *yes' <<<"$config" &&
    grep -q '^TaskPlugin *=.*cgroup' <<<"$config"
}

# Slurm names the granted GPUs in the vendors' variables that gres.conf asks for, which may be none.
# It also resets them for each step, so they are set inside the step.
granted=${SLURM_JOB_GPUS-}
settings=()
fenced=false
is_fenced && fenced=true
if [[ ! $granted ]] || ! $fenced; then
  [[ ${CUDA_VISIBLE_DEVICES-}${ROCR_VISIBLE_DEVICES-}${ZE_AFFINITY_MASK-} ]] && granted=
  no_such_gpu=9999 # to Intel's driver, an empty list means all
  settings+=(CUDA_DEVICE_ORDER="${CUDA_DEVICE_ORDER:-PCI_BUS_ID}" # as Slurm numbers them
    CUDA_VISIBLE_DEVICES="${CUDA_VISIBLE_DEVICES:-$granted}"
    ROCR_VISIBLE_DEVICES="${ROCR_VISIBLE_DEVICES:-$granted}"
    ZE_AFFINITY_MASK="${ZE_AFFINITY_MASK:-${granted:-$no_such_gpu}}"
    GPU_DEVICE_ORDINAL=) # ROCm would apply it to the GPUs that its other variable leaves
fi

# These drivers ignore all those variables, and would run on other jobs' GPUs.
if ! $fenced; then
  echo "this cluster lacks ConstrainDevices=yes or task/cgroup, so GL, Vulkan and rusticl are left out" >&2
  settings+=(__EGL_VENDOR_LIBRARY_FILENAMES=/dev/null VK_ICD_FILENAMES=/dev/null
    VK_DRIVER_FILES=/dev/null RUSTICL_ENABLE=)
fi

exec srun --cpus-per-task="$SLURM_CPUS_PER_TASK" --cpu-bind=cores env "${settings[@]}" \
  "${GPUBENCH_HOST:-gpubench-host}" "$@" \
  --shard "$SLURM_ARRAY_TASK_ID/$shards" --output "$folder/shard-{shard}.json"
