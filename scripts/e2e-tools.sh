#!/bin/sh
# Makes sure of the programs that `make e2e` runs: conda-forge's in .tools/e2e,
# and Debian's where the machine lacks them.
set -eu

conda_packages="actionlint=1.7 cosign=3.0 etcd=3 kubernetes-client=1.34.3
kubernetes-helm=4 kubernetes-server=1.34.3 kustomize=5 oras=1 shellcheck=0"

root=$(cd "$(dirname "$0")/.." && pwd)
prefix=$root/.tools/e2e
PATH=$prefix/bin:$PATH:/usr/sbin:/sbin

# shellcheck source=scripts/install.sh
. "$root/scripts/install.sh"

from_conda() {
    # Written last, so that an interrupted or outdated install is done again.
    stamp=$prefix/packages
    if [ -f "$stamp" ] && [ "$(cat "$stamp")" = "$conda_packages" ]; then return; fi
    # shellcheck disable=SC2086 # One argument for each package.
    conda_create "the control plane and its clients" "$prefix" $conda_packages ||
        fail "make e2e installs its tools with micromamba. Put it on PATH and run make again."
    echo "$conda_packages" >"$stamp"
}

# Only unpacked, because installing the package starts a registry that listens on every address.
registry_from_debian() {
    if has docker-registry; then return; fi
    has apt-get || fail "make e2e needs docker-registry. Put it on PATH and run make again."
    echo "Unpacking Debian's docker-registry into .tools/e2e" >&2
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
    mkdir -p "$scratch/lists/partial"
    set -- -qq -o "Dir::State::Lists=$scratch/lists" -o "Dir::Cache=$scratch" \
        -o "APT::Sandbox::User=$(id -un)"
    apt-get "$@" update
    (cd "$scratch" && apt-get "$@" download docker-registry)
    dpkg-deb --extract "$scratch"/docker-registry_*.deb "$scratch/files"
    mv "$scratch/files/usr/bin/docker-registry" "$prefix/bin/"
}

[ "$(uname -s)" = Linux ] || fail "make e2e runs on Linux only."
from_conda
registry_from_debian
from_debian ip iproute2
from_debian unshare util-linux
