title: Crash-looping pods block drains without AlwaysAllow
policy: ha-pdb
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: flaky}
    spec: {replicas: 2, template: {metadata: {labels: {app: flaky}}}}
steps:
  - apply:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: flaky}
      spec: {maxUnavailable: 1, selector: {matchLabels: {app: flaky}}}
    expect: [{rule: unhealthy-pods-block, level: warn, says: AlwaysAllow}]
  - check: {}
    expect: [{rule: unhealthy-pods-block, level: warn}]
  - apply:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: flaky}
      spec:
        maxUnavailable: 1
        selector: {matchLabels: {app: flaky}}
        unhealthyPodEvictionPolicy: IfHealthyBudget
    lookups: {atMost: 0}
    expect: [{rule: unhealthy-pods-block, level: warn}]
  - apply:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: flaky}
      spec: {maxUnavailable: 1, selector: {matchLabels: {app: flaky}}, unhealthyPodEvictionPolicy: AlwaysAllow}
    lookups: {atMost: 0}
  - check: {}
