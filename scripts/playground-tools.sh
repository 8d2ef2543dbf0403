#!/bin/sh
# Makes sure of what the playground is built with: Node.js (the one on PATH, or
# else conda-forge's in .tools/node) and its packages. With --browser, also
# Chromium, Firefox and what scripts/loopback-only.sh needs.
set -eu

root=$(cd "$(dirname "$0")/.." && pwd)
web=$root/crates/playground/web
PATH=$root/.tools/node/bin:$PATH:/usr/sbin:/sbin

# shellcheck source=scripts/install.sh
. "$root/scripts/install.sh"

has_node() {
    has node && has npm && node -e 'const [major, minor] = process.versions.node.split(".").map(Number)
        process.exit(major > 20 || (major === 20 && minor >= 19) ? 0 : 1)'
}

if ! has_node; then
    conda_create "Node.js" "$root/.tools/node" nodejs=22 ||
        fail "the playground needs Node.js 20.19 or later with npm. Install it, or put micromamba on PATH."
    hash -r
fi

# Written last, so that an interrupted or outdated install is done again.
stamp=$web/node_modules/.installed-lock
if ! cmp -s "$web/package-lock.json" "$stamp"; then
    (cd "$web" && npm ci)
    cp "$web/package-lock.json" "$stamp"
fi

if [ "${1:-}" = --browser ]; then
    [ -n "${CHROMIUM:-}" ] || from_debian chromium chromium
    [ -n "${FIREFOX:-}" ] || from_debian firefox-esr firefox-esr
    from_debian ip iproute2
    from_debian unshare util-linux
fi
