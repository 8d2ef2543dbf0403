#!/bin/sh
# Runs the command for action.yml. Each line of an input is one argument, which no shell reads.
set -euf
IFS='
'

case $INPUT_RENDER in
true) set -- --render ;;
false) set -- ;;
*)
    echo "error: the input render must be true or false" >&2
    exit 2
    ;;
esac
if [ -n "$INPUT_CONFIG" ]; then set -- "$@" --config "$INPUT_CONFIG"; fi

# shellcheck disable=SC2086 # Split at line ends.
exec fleetwarden check --format github "$@" $INPUT_ARGS -- ${INPUT_PATH:-.}
