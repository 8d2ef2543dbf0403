# Installs fleetwarden with Flux. docs/guides/gitops.md explains it.
apiVersion: source.toolkit.fluxcd.io/v1
kind: GitRepository
metadata:
  name: fleetwarden
  namespace: kubewarden
spec:
  # Your copy of this repository, at the release whose modules you have pushed.
  url: https://git.example/platform/fleetwarden.git
  ref:
    tag: v0.2.0
  interval: 1h
  ignore: |
    /*
    !/chart
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: fleetwarden
  namespace: kubewarden
spec:
  chart:
    spec:
      chart: ./chart
      sourceRef:
        kind: GitRepository
        name: fleetwarden
  interval: 10m
  timeout: 10m
  driftDetection:
    mode: enabled
  # Kubewarden's policies have no Ready condition, so Flux would not wait for them.
  healthCheckExprs:
    - apiVersion: policies.kubewarden.io/v1
      kind: ClusterAdmissionPolicy
      current: >-
        status.policyStatus == 'active' &&
        status.conditions.all(condition, condition.status == 'True')
  values:
    # Where `make push` put the modules.
    registry: registry.example/fleetwarden
    rollout: warn
