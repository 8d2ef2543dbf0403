title: Two budgets over one pod make eviction fail
policy: ha-pdb
cluster:
  - &web
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec: {replicas: 2, template: {metadata: {labels: {app: web}}}}
  - apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: web}
    spec: {maxUnavailable: 1, selector: {matchLabels: {app: web}}, unhealthyPodEvictionPolicy: AlwaysAllow}
steps:
  - apply:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: all}
      spec: {maxUnavailable: 1, selector: {}, unhealthyPodEvictionPolicy: AlwaysAllow}
    expect: [{rule: overlapping-budgets, level: warn, says: all and web}]
  - check: {}
    expect: [{rule: overlapping-budgets, level: deny, name: web}]
  - audit: *web
    expect: [{rule: overlapping-budgets, level: deny}]
  - apply:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: all}
      spec:
        maxUnavailable: 1
        selector: {matchExpressions: [{key: app, operator: NotIn, values: [web]}]}
        unhealthyPodEvictionPolicy: AlwaysAllow
  - check: {}
  - apply:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: twin}
      spec: {maxUnavailable: 1, selector: {matchLabels: {app: web}}, unhealthyPodEvictionPolicy: AlwaysAllow}
    expect: [{rule: overlapping-budgets, level: warn}]
