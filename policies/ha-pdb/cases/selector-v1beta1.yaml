title: An empty selector picks everything in policy/v1 and nothing in v1beta1
policy: ha-pdb
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: old}
    spec: {replicas: 2, template: {metadata: {labels: {app: old}}}}
  - apiVersion: policy/v1beta1
    kind: PodDisruptionBudget
    metadata: {name: all}
    spec: {maxUnavailable: 1, selector: {}}
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: new, namespace: shop}
    spec: {replicas: 2, template: {metadata: {labels: {app: new}}}}
  - apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: all, namespace: shop}
    spec: {maxUnavailable: 1, selector: {}, unhealthyPodEvictionPolicy: AlwaysAllow}
steps:
  - check: {}
    expect: [{rule: missing-budget, level: deny, name: old}, {rule: selects-nothing, level: warn}]
