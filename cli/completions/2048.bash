# Completion for 2048. It asks the binary, which knows the moves and the games' names.
_2048() {
    local candidate word=${COMP_WORDS[COMP_CWORD]}
    COMPREPLY=()
    # Within an open quote, the backslashes below would become part of the name.
    [[ $word == [\"\']* ]] && return
    while IFS= read -r candidate; do
        # Quoted here, because readline would leave a $( in a name as it is.
        COMPREPLY+=("$(printf %q "$candidate")")
        [[ $candidate == */ ]] && compopt -o nospace
    done < <(2048 completions bash -- "${COMP_WORDS[@]:0:COMP_CWORD}" "${word//\\/}" 2>/dev/null)
}
complete -F _2048 2048
