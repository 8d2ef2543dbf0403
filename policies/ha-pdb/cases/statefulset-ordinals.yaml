title: A budget may select some of a StatefulSet's pods
policy: ha-pdb
cluster:
  - apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: db}
    spec: {replicas: 3, ordinals: {start: 5}, template: {metadata: {labels: {app: db}}}}
  - apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: db}
    spec:
      minAvailable: 1
      selector: {matchLabels: {statefulset.kubernetes.io/pod-name: db-0}}
      unhealthyPodEvictionPolicy: AlwaysAllow
steps:
  - check: {}
    expect: [{rule: missing-budget, level: deny}]
  - apply:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: db}
      spec:
        minAvailable: 1
        selector: {matchLabels: {statefulset.kubernetes.io/pod-name: db-5}}
        unhealthyPodEvictionPolicy: AlwaysAllow
    expect: [{rule: pins-single-replica, level: warn}]
  - apply:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: db}
      spec:
        maxUnavailable: 1
        selector: {matchExpressions: [{key: apps.kubernetes.io/pod-index, operator: In, values: ["5", "6"]}]}
        unhealthyPodEvictionPolicy: AlwaysAllow
    expect: [{rule: blocks-drain, level: warn, says: [counts all 3 replicas, only 2 pods]}]
  - apply:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: db}
      spec:
        minAvailable: 1
        selector: {matchExpressions: [{key: apps.kubernetes.io/pod-index, operator: In, values: ["5", "6"]}]}
        unhealthyPodEvictionPolicy: AlwaysAllow
  - apply:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: last}
      spec:
        minAvailable: 0
        selector: {matchExpressions: [{key: apps.kubernetes.io/pod-index, operator: NotIn, values: ["5", "6"]}]}
        unhealthyPodEvictionPolicy: AlwaysAllow
  - check: {}
  - apply:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: last}
      spec:
        minAvailable: 0
        selector: {matchExpressions: [{key: apps.kubernetes.io/pod-index, operator: NotIn, values: ["5"]}]}
        unhealthyPodEvictionPolicy: AlwaysAllow
    expect: [{rule: overlapping-budgets, level: warn}]
  - delete: {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: last}}
  - apply:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: db}
      spec:
        minAvailable: 0
        selector: {matchLabels: {statefulset.kubernetes.io/pod-name: db-7}}
        unhealthyPodEvictionPolicy: AlwaysAllow
    expect: [{rule: budget-too-loose, level: warn}]
