name: Rust
description: Selects the workspace's minimum Rust, since a module's bytes depend on its compiler.
runs:
  using: composite
  steps:
    - shell: bash
      run: |
        version=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml).0
        rustup toolchain install "$version" --profile minimal \
          --component rustfmt,clippy --target wasm32-unknown-unknown
        rustup default "$version"
