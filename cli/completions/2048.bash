# Completion for 2048. It asks the binary, which knows the moves and the games' names.
_2048() {
    local candidate word=${COMP_WORDS[COMP_CWORD]}
    # The word is as typed so far, with its opening quote or its backslashes.
    word=${word#[\"\']}
    COMPREPLY=()
    while IFS= read -r candidate; do
        COMPREPLY+=("$candidate")
    done < <(2048 completions bash -- "${COMP_WORDS[@]:0:COMP_CWORD}" "${word//\\/}" 2>/dev/null)
}
# As file names, the candidates are quoted by readline and never expanded.
complete -o filenames -F _2048 2048
