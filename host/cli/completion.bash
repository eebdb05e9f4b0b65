# Bash completion for gpubench-host. Options and names come from the program itself.

_gpubench_host() {
  local program=${COMP_WORDS[0]} current=${COMP_WORDS[COMP_CWORD]}
  local previous=${COMP_WORDS[COMP_CWORD - 1]} words='' command=()
  local commands='list report compare ab merge new validate'
  if ((COMP_CWORD > 1)) && [[ " $commands " == *" ${COMP_WORDS[1]} "* ]]; then
    command=("${COMP_WORDS[1]}")
  fi

  case $previous in
    --backend | --workload)
      # Only plain names pass: compgen expands its word list, and plugins choose their own names.
      words=$("$program" list --format json 2>/dev/null |
        sed -n "/^  \"${previous#--}s\"/,/^  \]/ s/^    {\"name\": \"\([A-Za-z0-9_.-]*\)\".*/\1/p")
      ;;
    --format)
      case ${command[*]} in
        list) words='table json' ;;
        report) words='table markdown csv html gbench json' ;;
        *) words='table markdown json' ;;
      esac
      ;;
    --device) words='gpu discrete integrated cpu' ;;
    --memory) words='copy staged pinned mapped host' ;;
    --cache) words='warm cold' ;;
    --phases) words='all kernel' ;;
    --phase) words='kernel dispatch write read total' ;;
    --fail-on | --allow) words='inconclusive missing' ;;
    --lang) words='c++ c' ;;
    *)
      if [[ $current == -* ]]; then
        words=$("$program" "${command[@]}" --help | sed -n 's/^  \(-. \[ \)\?\(--[a-z-]*\).*/\2/p')
      elif ((COMP_CWORD == 1)); then
        words=$commands
      fi
      ;;
  esac

  # Complete the last item of a comma list.
  local last=${current##*,}
  mapfile -t COMPREPLY < <(compgen -P "${current%"$last"}" -W "$words" -- "$last")
}

complete -o default -F _gpubench_host gpubench-host
