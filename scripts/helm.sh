#!/bin/sh
# Makes sure of helm, which the chart's tests run: the one on PATH, or else conda-forge's in .tools/helm.
set -eu

root=$(cd "$(dirname "$0")/.." && pwd)
PATH=$PATH:$root/.tools/helm/bin

# shellcheck source=scripts/install.sh
. "$root/scripts/install.sh"

has helm || conda_create helm "$root/.tools/helm" "$helm_package" ||
    fail "make test needs helm 3.14 or later, or micromamba to install it. Put one on PATH and run make again."
