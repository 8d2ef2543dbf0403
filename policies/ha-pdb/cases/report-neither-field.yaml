title: A budget with neither field blocks drains
policy: ha-pdb
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: auth}
    spec: {replicas: 3, template: {metadata: {labels: {app: auth}}}}
  - &auth-budget
    apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: auth}
    spec: {selector: {matchLabels: {app: auth}}, unhealthyPodEvictionPolicy: AlwaysAllow}
steps:
  - check: {}
    expect: [{rule: blocks-drain, level: deny, says: neither minAvailable nor maxUnavailable}]
  - delete: {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: auth}}
    expect: [{rule: budget-removed, level: warn}]
  - apply: *auth-budget
    expect: [{rule: blocks-drain, level: deny}]
