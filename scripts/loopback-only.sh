#!/bin/sh
# Runs a command in a network namespace of its own, whose only interface is loopback.
set -eu

PATH=$PATH:/usr/sbin:/sbin
namespaces=--net
if [ "$(id -u)" != 0 ]; then namespaces="--net --map-root-user"; fi

# shellcheck disable=SC2086 # One argument for each option.
if ! unshare $namespaces true; then
    echo "error: cannot make a network namespace. Run as root, or allow user namespaces." >&2
    exit 1
fi
# shellcheck disable=SC2086
exec unshare $namespaces sh -c 'ip link set lo up && exec "$@"' sh "$@"
