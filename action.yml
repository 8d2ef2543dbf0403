name: fleetwarden
description: Checks a repository's Kubernetes manifests, and shows what a pull request does to the fleet.

inputs:
  path:
    description: The files and folders to check, one a line.
    default: .
  render:
    description: Whether to render kustomizations, charts, and Flux's and Argo CD's objects. Needs kustomize and helm.
    default: "true"
  config:
    description: The settings, or the chart's values. The default is .fleetwarden.yaml.
    default: ""
  before:
    description: The Git revision or the path to compare with, or `false`. The default is a pull request's base.
    default: ""
  token:
    description: The token with which to fetch a pull request's base, if the checkout has kept none.
    default: ${{ github.token }}
  download:
    description: Whether to download the command when the action is run at a release. Otherwise it is compiled.
    default: "true"
  args:
    description: More arguments for `fleetwarden check`, one a line.
    default: ""

runs:
  using: composite
  steps:
    - id: release
      if: inputs.download == 'true'
      shell: bash
      env:
        ACTION_REPOSITORY: ${{ github.action_repository }}
        ACTION_REF: ${{ github.action_ref }}
      run: |
        # An earlier step of the job may have installed another revision of the command.
        program=$RUNNER_TEMP/fleetwarden/bin/fleetwarden
        rm -f "$program"
        sh "$GITHUB_ACTION_PATH/scripts/command.sh" install "$RUNNER_TEMP/fleetwarden"
        if [ -x "$program" ]; then echo "installed=true" >>"$GITHUB_OUTPUT"; fi
    - id: source
      if: steps.release.outputs.installed != 'true'
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        hash=$(find Cargo.* src crates -type f -print0 | sort -z | xargs -0 cat | git hash-object --stdin)
        echo "hash=$hash" >>"$GITHUB_OUTPUT"
    - id: cache
      if: steps.release.outputs.installed != 'true'
      uses: actions/cache@0057852bfaa89a56745cba8c7296529d2fc39830 # v4.3.0
      with:
        path: ${{ runner.temp }}/fleetwarden
        key: fleetwarden-${{ runner.os }}-${{ runner.arch }}-${{ steps.source.outputs.hash }}
    - if: steps.release.outputs.installed != 'true' && steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        version=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml).0
        rustup toolchain install "$version" --profile minimal
        cargo "+$version" install --locked --force --path crates/cli --root "$RUNNER_TEMP/fleetwarden"
    - id: downloads
      uses: actions/cache/restore@0057852bfaa89a56745cba8c7296529d2fc39830 # v4.3.0
      with:
        path: ${{ runner.temp }}/fleetwarden-cache
        # No entry has this very key, so the newest that starts with it is restored.
        key: fleetwarden-downloads-
        restore-keys: fleetwarden-downloads-
    - shell: bash
      env:
        INPUT_PATH: ${{ inputs.path }}
        INPUT_RENDER: ${{ inputs.render }}
        INPUT_CONFIG: ${{ inputs.config }}
        INPUT_BEFORE: ${{ inputs.before }}
        INPUT_TOKEN: ${{ inputs.token }}
        INPUT_ARGS: ${{ inputs.args }}
        BASE_SHA: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha }}
        FLEETWARDEN_CACHE_DIR: ${{ runner.temp }}/fleetwarden-cache
      run: PATH="$RUNNER_TEMP/fleetwarden/bin:$PATH" sh "$GITHUB_ACTION_PATH/scripts/action.sh"
    - id: entries
      if: ${{ !cancelled() }}
      shell: bash
      run: |
        if entries=$(ls "$RUNNER_TEMP"/fleetwarden-cache/downloads/*.tgz 2>/dev/null); then
          echo "key=fleetwarden-downloads-$(git hash-object --stdin <<<"$entries")" >>"$GITHUB_OUTPUT"
        fi
    - if: ${{ !cancelled() && steps.entries.outputs.key && steps.entries.outputs.key != steps.downloads.outputs.cache-matched-key }}
      uses: actions/cache/save@0057852bfaa89a56745cba8c7296529d2fc39830 # v4.3.0
      with:
        path: ${{ runner.temp }}/fleetwarden-cache
        key: ${{ steps.entries.outputs.key }}
