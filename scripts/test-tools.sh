#!/bin/sh
# Makes sure of helm and kubectl, which the tests of the chart and of `check --render` run: those on
# PATH, or else conda-forge's in .tools/test.
set -eu

root=$(cd "$(dirname "$0")/.." && pwd)
PATH=$PATH:$root/.tools/test/bin

# shellcheck source=scripts/install.sh
. "$root/scripts/install.sh"

if has helm && has kubectl; then exit; fi
conda_create "helm and kubectl" "$root/.tools/test" "$helm_package" "$kubectl_package" ||
    fail "make test needs kubectl and helm 3.14 or later, or micromamba to install them. Put them on PATH and run make again."
