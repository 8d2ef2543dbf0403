title: A Velero restore brings everything back, without owners and workloads first
policy: ha-pdb
settings:
  levels: {missing-budget: deny}
steps:
  - apply:
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: web, labels: {velero.io/restore-name: monday}}
      spec: {replicas: 2, template: {metadata: {labels: {app: web}}}}
    user: "system:serviceaccount:velero:velero"
    lookups: {atMost: 1}
    expect: [{rule: missing-budget, level: warn}]
  - apply:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: osd, labels: {velero.io/restore-name: monday}}
      spec: {maxUnavailable: 0, selector: {matchLabels: {app: osd}}, unhealthyPodEvictionPolicy: AlwaysAllow}
    user: "system:serviceaccount:velero:velero"
    expect: [{rule: blocks-drain, level: warn}]
  - apply:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: web, labels: {velero.io/restore-name: monday}}
      spec: {minAvailable: 1, selector: {matchLabels: {app: web}}, unhealthyPodEvictionPolicy: AlwaysAllow}
    user: "system:serviceaccount:velero:velero"
  - check: {}
    expect: [{rule: blocks-drain, level: deny, name: osd}]
  # The label alone is not enough.
  - apply:
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: cart, labels: {velero.io/restore-name: monday}}
      spec: {replicas: 2, template: {metadata: {labels: {app: cart}}}}
    expect: [{rule: missing-budget, level: deny}]
