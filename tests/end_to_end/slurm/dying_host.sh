#!/bin/bash
# Stands in for REAL_HOST on cluster.sh's nodes. DOOMED_NODE dies in the middle of its sweep, while
# the tasks on the other nodes are under way, and once the file DIES_AFTER exists.
set -euo pipefail
await() {
  until compgen -G "$1" >/dev/null; do sleep 0.1; done
}

if [[ $1 != report ]]; then
  cd "$SLURM_SUBMIT_DIR"
  touch "$SLURMD_NODENAME.started"
  if [[ $SLURMD_NODENAME == "$DOOMED_NODE" ]]; then
    for node in $(sinfo --noheader --Node --format=%N); do
      await "$node.started"
    done
    await "${DIES_AFTER:-.}"
    # With so many rounds, it cannot finish first.
    options=("$@")
    for i in "${!options[@]}"; do
      [[ ${options[i]} != --rounds ]] || options[i + 1]=1000
    done
    "$REAL_HOST" "${options[@]}" &
    await "$(dirname "${!#}")/*.partial"
    touch "$DOOMED_NODE.dies"
    wait
  fi
  await "$DOOMED_NODE.down"
fi
exec "$REAL_HOST" "$@"
