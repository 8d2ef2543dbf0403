# shellcheck shell=sh
# Functions for the scripts that install missing programs.

# shellcheck disable=SC2034 # The scripts that install helm read it.
helm_package=kubernetes-helm=4
# shellcheck disable=SC2034 # The scripts that install helm read it.
kubectl_package=kubernetes-client=1.34.3

has() { command -v "$1" >/dev/null 2>&1; }

fail() {
    echo "error: $1" >&2
    exit 1
}

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

# Installs packages into a new folder $2, calling them $1. Fails where there is no conda.
conda_create() {
    for conda in micromamba mamba conda; do
        has "$conda" || continue
        echo "Installing $1 from conda-forge into $2" >&2
        folder=$2
        shift 2
        rm -rf "$folder"
        "$conda" create --yes --quiet --prefix "$folder" --override-channels \
            --channel conda-forge "$@" || exit
        return
    done
    return 1
}

# Installs Debian's package $2 if the program $1 is missing.
from_debian() {
    if has "$1"; then return; fi
    has apt-get || fail "$1 is missing. Install it and run make again."
    echo "Installing Debian's $2" >&2
    as_root apt-get update -qq
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$2"
}
