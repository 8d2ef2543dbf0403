#!/bin/sh
# Makes sure of a Rust toolchain with rustfmt, clippy and the Wasm target: the
# one on PATH, completed by rustup, or else conda-forge's in .tools/rust.
set -eu

target=wasm32-unknown-unknown
conda_version=1.96.0
root=$(cd "$(dirname "$0")/.." && pwd)
minimum=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' "$root/Cargo.toml")
PATH=$root/.tools/rust/bin:$PATH

has() { command -v "$1" >/dev/null 2>&1; }

recent() {
    has rustc && rustc --version | awk -v minimum="$minimum" '
        { split($2, have, "."); split(minimum, need, "."); ok = have[2] + 0 >= need[2] + 0 }
        END { exit !ok }'
}

complete_toolchain() {
    recent &&
        [ -d "$(rustc --print target-libdir --target "$target")" ] &&
        cargo fmt --version >/dev/null 2>&1 &&
        cargo clippy --version >/dev/null 2>&1
}

if complete_toolchain; then exit 0; fi

if has rustup && recent; then
    echo "Adding the $target target, rustfmt and clippy with rustup" >&2
    if rustup target add "$target" && rustup component add rustfmt clippy && complete_toolchain; then
        exit 0
    fi
fi

for conda in micromamba mamba conda; do
    has "$conda" || continue
    echo "Installing Rust $conda_version from conda-forge into .tools/rust" >&2
    if "$conda" create --yes --quiet --prefix "$root/.tools/rust" --override-channels \
        --channel conda-forge "rust=$conda_version" "rust-std-$target=$conda_version"; then
        hash -r
        if complete_toolchain; then exit 0; fi
    fi
done

echo "error: fleetwarden needs Rust $minimum or later with rustfmt, clippy and the $target target." >&2
echo "Install or update Rust with rustup, or put micromamba on PATH, and run make again." >&2
exit 1
