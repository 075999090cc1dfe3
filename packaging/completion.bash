# shellcheck shell=bash
# Completes from --help, so it knows whatever the installed program does. Anything else is completed as a file name.
_basquin() {
    local typed=${COMP_WORDS[COMP_CWORD]} program=${COMP_WORDS[0]/#\~/$HOME} words=
    if ((COMP_CWORD == 1)); then
        words=$("$program" --help | sed -nE '/^(Subcommands|SUBCOMMANDS)/,$ s/^  ([a-z-]+) .*/\1/p')
    elif [[ $typed == -* ]]; then
        words=$("$program" "${COMP_WORDS[1]}" --help 2>/dev/null | sed -nE 's/^ {2,10}(-[a-z], *)?(--[a-z0-9-]+).*/\2/p')
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$typed")
}
complete -o default -F _basquin basquin
