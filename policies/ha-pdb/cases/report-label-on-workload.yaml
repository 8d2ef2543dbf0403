title: The near miss is named when a label is on the Deployment but not on its pods
policy: ha-pdb
cluster:
  - apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: toot}
    spec:
      maxUnavailable: 1
      selector: {matchLabels: {app: toot, part-of: social}}
      unhealthyPodEvictionPolicy: AlwaysAllow
steps:
  - apply: &toot
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: toot, labels: {part-of: social}}
      spec: {replicas: 2, template: {metadata: {labels: {app: toot}}}}
    expect:
      - {rule: missing-budget, level: deny, says: ["Budget toot needs part-of=social", no label part-of, pod template]}
  - apply: *toot
    fieldManager: hypershift
    expect: [{rule: missing-budget, level: warn}]
  - check: {}
    expect: [{rule: missing-budget, level: deny, says: "Budget toot needs part-of=social"}]
  - apply:
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: toot}
      spec: {replicas: 2, template: {metadata: {labels: {app: toot, part-of: social}}}}
  - check: {}
