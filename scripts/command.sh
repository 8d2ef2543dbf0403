#!/bin/sh
# The release file that holds only the command, for this machine's platform.
#
#   command.sh pack FROM TO   packs the programs in the folder FROM into the folder TO
#   command.sh install TO     puts the command into TO/bin, if the action is run at a release
#
# `install` leaves TO/bin as it is if no file fits, and fails if a file has the wrong checksum.
set -eu

version=$(sed -n 's/^version = "\(.*\)"/\1/p' "$(dirname "$0")/../Cargo.toml")
# These are Rust's names, as in the archive of `make dist`.
platform=$(uname -s | sed 's/Darwin/macos/; s/Linux/linux/')-$(uname -m | sed 's/arm64/aarch64/')
archive=fleetwarden-command-$version-$platform.tar.gz

give_up() {
    echo "$1, so the command is compiled."
    exit 0
}

# Whether the action's revision is this version's tag, or the commit of that tag.
is_release() {
    [ -n "$ACTION_REPOSITORY" ] && [ -n "$ACTION_REF" ] || return 1
    [ "$ACTION_REF" != "v$version" ] || return 0
    GIT_TERMINAL_PROMPT=0 git ls-remote "$source" "refs/tags/v$version" "refs/tags/v$version^{}" |
        cut -f1 | grep -Fqx -- "$ACTION_REF"
}

sha256() {
    if command -v sha256sum >/dev/null; then sha256sum; else shasum -a 256; fi | cut -d' ' -f1
}

install_into() {
    source=$GITHUB_SERVER_URL/$ACTION_REPOSITORY
    is_release || give_up "The action is not run at the release v$version"
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
    for file in SHA256SUMS "$archive"; do
        curl --fail --silent --show-error --location --proto-redir =https --retry 3 \
            --output "$scratch/$file" "$source/releases/download/v$version/$file" ||
            give_up "$file cannot be downloaded"
    done
    if ! grep -Fqx "$(sha256 <"$scratch/$archive")  $archive" "$scratch/SHA256SUMS"; then
        echo "error: $archive does not have the checksum that its release lists" >&2
        exit 1
    fi
    tar -xzf "$scratch/$archive" -C "$scratch" fleetwarden
    # A runner may have an older C library than the one that the release was built with.
    "$scratch/fleetwarden" version || give_up "The released command does not run here"
    mkdir -p "$1/bin"
    mv "$scratch/fleetwarden" "$1/bin/"
}

case ${1:-}:$# in
pack:3)
    mkdir -p "$3"
    cp "$(dirname "$0")/../LICENSE" "$2/"
    tar -czf "$3/$archive" -C "$2" fleetwarden kubectl-fleetwarden LICENSE
    ;;
install:2) install_into "$2" ;;
*)
    echo "usage: command.sh pack FROM TO | install TO" >&2
    exit 2
    ;;
esac
