name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

concurrency: release

jobs:
  test:
    uses: ./.github/workflows/test.yml

  command:
    strategy:
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, macos-15-intel]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2
        with:
          persist-credentials: false
      - uses: ./.github/actions/rust
      - run: cargo build --locked --release --package fleetwarden
      - name: Check that the command works on this platform
        run: target/release/fleetwarden test policies/ha-pdb/cases
      - run: sh scripts/command.sh pack target/release "$RUNNER_TEMP/command"
      - uses: actions/upload-artifact@ea165f8d65b6e75b540449e92b4886f43607fa02 # v4.6.2
        with:
          name: command-${{ matrix.runner }}
          path: ${{ runner.temp }}/command
          if-no-files-found: error

  release:
    needs: [test, command]
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    permissions:
      contents: write # the release
      packages: write # GitHub's own registry, if release.yml names it
      id-token: write # keyless signing
    steps:
      - uses: actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2
        with:
          persist-credentials: false
      - uses: ./.github/actions/rust
      - uses: sigstore/cosign-installer@6f9f17788090df1f26f669e9d70d6ae9567deba6 # v4.1.2

      - name: Check the tag and the registry
        run: |
          version=$(yq .version chart/Chart.yaml)
          registry=$(yq .registry release.yml)
          if [ "$GITHUB_REF_NAME" != "v$version" ]; then
            echo "::error::The tag is $GITHUB_REF_NAME, but the version is $version."
            exit 1
          fi
          if [ "${registry%%/*}" = registry.example ]; then
            echo "::error::Set your registry in release.yml, and run make generate."
            exit 1
          fi
          echo "REGISTRY=$registry" >>"$GITHUB_ENV"

      - run: make dist

      - uses: actions/download-artifact@d3f86a106a0bac45b974a628896c90dbdf5c8093 # v4.3.0
        with:
          pattern: command-*
          merge-multiple: true
          path: dist
      - name: Add the commands to the checksums
        working-directory: dist
        run: sha256sum fleetwarden-command-*.tar.gz >>SHA256SUMS

      - name: Check that a build in another folder gives the same modules
        run: |
          git worktree add --detach "$RUNNER_TEMP/again"
          make -C "$RUNNER_TEMP/again" build
          for module in dist/*.wasm; do cmp "$module" "$RUNNER_TEMP/again/$module"; done

      - name: Log in
        env:
          USERNAME: ${{ secrets.REGISTRY_USERNAME || github.actor }}
          # The workflow's token goes to no registry but GitHub's.
          PASSWORD: ${{ secrets.REGISTRY_PASSWORD || (startsWith(env.REGISTRY, 'ghcr.io/') && github.token) || '' }}
        run: docker login "${REGISTRY%%/*}" --username "$USERNAME" --password-stdin <<<"$PASSWORD"

      - name: Push and sign
        shell: bash
        run: make --silent push SIGN=1 | tee "$RUNNER_TEMP/pushed"

      - name: Publish the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          cd dist
          cosign sign-blob --yes --bundle SHA256SUMS.sigstore.json SHA256SUMS
          awk '/@sha256:/ { print "    " $2 }' "$RUNNER_TEMP/pushed" >"$RUNNER_TEMP/notes"
          mapfile -t files < <(awk '{ print $2 }' SHA256SUMS)
          gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes \
            --notes-file "$RUNNER_TEMP/notes" SHA256SUMS SHA256SUMS.sigstore.json "${files[@]}"
