name: fleetwarden
description: Checks a repository's Kubernetes manifests, and shows the findings on the pull request.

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
  args:
    description: More arguments for `fleetwarden check`, one a line.
    default: ""

runs:
  using: composite
  steps:
    - id: source
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        hash=$(find Cargo.* src crates -type f -print0 | sort -z | xargs -0 cat | git hash-object --stdin)
        echo "hash=$hash" >>"$GITHUB_OUTPUT"
    - id: cache
      uses: actions/cache@0057852bfaa89a56745cba8c7296529d2fc39830 # v4.3.0
      with:
        path: ${{ runner.temp }}/fleetwarden
        key: fleetwarden-${{ runner.os }}-${{ runner.arch }}-${{ steps.source.outputs.hash }}
    - if: steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        version=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml).0
        rustup toolchain install "$version" --profile minimal
        cargo "+$version" install --locked --force --path crates/cli --root "$RUNNER_TEMP/fleetwarden"
    - shell: bash
      env:
        INPUT_PATH: ${{ inputs.path }}
        INPUT_RENDER: ${{ inputs.render }}
        INPUT_CONFIG: ${{ inputs.config }}
        INPUT_ARGS: ${{ inputs.args }}
      run: PATH="$RUNNER_TEMP/fleetwarden/bin:$PATH" sh "$GITHUB_ACTION_PATH/scripts/action.sh"
