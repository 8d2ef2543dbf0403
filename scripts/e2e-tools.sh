#!/bin/sh
# Makes sure of the programs that `make e2e` runs: conda-forge's in .tools/e2e,
# and Debian's where the machine lacks them.
set -eu

root=$(cd "$(dirname "$0")/.." && pwd)
prefix=$root/.tools/e2e
PATH=$prefix/bin:$PATH:/usr/sbin:/sbin

# shellcheck source=scripts/install.sh
. "$root/scripts/install.sh"

conda_packages="actionlint=1.7 cosign=3.0 etcd=3 $kubectl_package
$helm_package kubernetes-server=1.34.3 kustomize=5 oras=1 shellcheck=0"

from_conda() {
    # Written last, so that an interrupted or outdated install is done again.
    stamp=$prefix/packages
    if [ -f "$stamp" ] && [ "$(cat "$stamp")" = "$conda_packages" ]; then return; fi
    # shellcheck disable=SC2086 # One argument for each package.
    conda_create "the control plane and its clients" "$prefix" $conda_packages ||
        fail "make e2e installs its tools with micromamba. Put it on PATH and run make again."
    echo "$conda_packages" >"$stamp"
}

# Takes the program $1 out of Debian's package $2. Installing it would start a server that listens
# on every address.
unpack_from_debian() (
    program=$1
    package=$2
    if has "$program"; then return; fi
    has apt-get || fail "make e2e needs $program. Put it on PATH and run make again."
    echo "Unpacking $program from Debian's $package into .tools/e2e" >&2
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
    mkdir -p "$scratch/lists/partial"
    set -- -qq -o "Dir::State::Lists=$scratch/lists" -o "Dir::Cache=$scratch" \
        -o "APT::Sandbox::User=$(id -un)"
    apt-get "$@" update
    # Later releases of Debian give promtool a package of its own.
    if apt-cache "$@" show "$program" >/dev/null 2>&1; then package=$program; fi
    (cd "$scratch" && apt-get "$@" download "$package")
    dpkg-deb --extract "$scratch/$package"_*.deb "$scratch/files"
    mv "$scratch/files/usr/bin/$program" "$prefix/bin/"
)

[ "$(uname -s)" = Linux ] || fail "make e2e runs on Linux only."
from_conda
unpack_from_debian docker-registry docker-registry
unpack_from_debian promtool prometheus
from_debian ip iproute2
from_debian unshare util-linux
