title: A DaemonSet's pods count only under an integer minAvailable
policy: ha-pdb
cluster:
  - apiVersion: apps/v1
    kind: DaemonSet
    metadata: {name: agent}
    spec: {template: {metadata: {labels: {app: agent}}}}
  - &agent-budget
    apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: agent}
    spec: {minAvailable: 3, selector: {matchLabels: {app: agent}}, unhealthyPodEvictionPolicy: AlwaysAllow}
steps:
  - check: {}
  - apply:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: agent}
      spec: {maxUnavailable: 1, selector: {matchLabels: {app: agent}}, unhealthyPodEvictionPolicy: AlwaysAllow}
    expect: [{rule: blocks-drain, level: warn, says: DaemonSet agent}]
  - check: {}
    expect: [{rule: blocks-drain, level: deny}]
  - apply: *agent-budget
  - apply:
      apiVersion: apps/v1
      kind: DaemonSet
      metadata: {name: agent}
      spec: {template: {metadata: {labels: {app: agent}}}}
      status: {desiredNumberScheduled: 3}
  - check: {}
    expect: [{rule: blocks-drain, level: deny}]
  - audit: *agent-budget
    expect: [{rule: blocks-drain, level: deny}]
  - apply:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: agent}
      spec: {minAvailable: 2, selector: {matchLabels: {app: agent}}, unhealthyPodEvictionPolicy: AlwaysAllow}
  - check: {}
