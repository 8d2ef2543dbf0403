title: A selector that names a hash protects nothing for long
policy: ha-pdb
cluster:
  - apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: web}
    spec:
      minAvailable: 1
      selector: {matchLabels: {app: web, pod-template-hash: abc}}
      unhealthyPodEvictionPolicy: AlwaysAllow
steps:
  - apply: &web
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: web}
      spec: {replicas: 2, template: {metadata: {labels: {app: web}}}}
    expect: [{rule: missing-budget, level: deny, says: each rollout}]
  - apply:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: web}
      spec:
        minAvailable: 1
        selector: {matchLabels: {app: web}, matchExpressions: [{key: pod-template-hash, operator: Exists}]}
        unhealthyPodEvictionPolicy: AlwaysAllow
  - apply: *web
