# Completion for 2048. It asks the binary, which knows the moves and the games' names.
function __2048_candidates
    set -l word (commandline --current-token --cut-at-cursor | string unescape)
    2048 completions fish -- (commandline --current-process --tokenize --cut-at-cursor) "$word" 2>/dev/null
end
complete --command 2048 --no-files --keep-order --arguments '(__2048_candidates)'
