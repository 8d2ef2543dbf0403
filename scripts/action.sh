#!/bin/sh
# Runs the command for action.yml. Each line of an input is one argument, which no shell reads.
set -euf
IFS='
'
paths=${INPUT_PATH:-.}
# Only `git fetch` gets the token.
token=${INPUT_TOKEN:-}
unset INPUT_TOKEN

fail() {
    echo "error: $1" >&2
    exit 2
}

# Runs git in the repository of the first path.
repository() {
    first=${paths%%"$IFS"*}
    [ -d "$first" ] || first=$(dirname -- "$first")
    git -C "$first" "$@"
}

# Fetches from origin. The token is for a checkout that has kept no credentials.
fetch() {
    repository fetch --quiet --no-tags --no-recurse-submodules "$@" && return
    [ -n "$token" ] || return 1
    login=$(printf 'x-access-token:%s' "$token" | base64 | tr -d '\n')
    (
        export GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0="http.$GITHUB_SERVER_URL/.extraheader"
        export GIT_CONFIG_VALUE_0="Authorization: basic $login"
        repository fetch --quiet --no-tags --no-recurse-submodules "$@"
    )
}

# Sets `before` to the pull request's base, and fetches what the checkout lacks of it.
find_base() {
    head=$(repository rev-parse HEAD)
    before=$BASE_SHA depth=--unshallow wanted=$BASE_SHA
    if [ "$GITHUB_EVENT_NAME" = pull_request ] && [ "$head" = "$GITHUB_SHA" ]; then
        # GitHub has merged the change into the branch's tip, which may be newer than the event's base.
        before=$(repository cat-file commit HEAD | sed -n '2s/^parent //p')
        depth=--depth=2 wanted=
    fi
    repository merge-base "$before" HEAD >/dev/null 2>&1 && return
    [ "$(repository rev-parse --is-shallow-repository)" = true ] || depth=
    # shellcheck disable=SC2086 # An empty value is no argument.
    fetch $depth origin "$head" $wanted ||
        fail "cannot fetch the pull request's base; give actions/checkout 'fetch-depth: 0'"
}

case $INPUT_RENDER in
true) set -- --render ;;
false) set -- --no-render ;;
*) fail "the input render must be true or false" ;;
esac
if [ -n "${INPUT_CONFIG:-}" ]; then set -- "$@" --config "$INPUT_CONFIG"; fi
if [ -n "${GITHUB_STEP_SUMMARY:-}" ]; then set -- "$@" --summary "$GITHUB_STEP_SUMMARY"; fi

before=${INPUT_BEFORE:-}
for argument in ${INPUT_ARGS:-}; do
    case $argument in --before | --before=* | --separately) before=${before:-false} ;; esac
done
if [ -z "$before" ] && [ -n "${BASE_SHA:-}" ]; then
    if repository rev-parse HEAD >/dev/null 2>&1; then
        find_base
    else
        echo "::warning::The path is in no Git checkout, so deletions are not checked."
    fi
fi
if [ "${before:-false}" != false ]; then set -- "$@" "--before=$before"; fi

# shellcheck disable=SC2086 # Split at line ends.
exec fleetwarden check --format github "$@" ${INPUT_ARGS:-} -- $paths
