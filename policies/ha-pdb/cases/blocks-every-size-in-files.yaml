title: What admission refuses at every size, check and the audit scan deny too
policy: ha-pdb
cluster:
  - &budget
    apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: shop}
    spec: {maxUnavailable: 0, unhealthyPodEvictionPolicy: AlwaysAllow, selector: {matchLabels: {app: shop}}}
steps:
  - check: {}
    expect: &blocked [{rule: blocks-drain, level: deny, says: at any size}]
  - {audit: *budget, expect: *blocked}
  # An operator's own budget is never refused, and blocks nothing yet.
  - patch: {<<: *budget, metadata: {name: shop, ownerReferences: [{apiVersion: a.test/v1, kind: Database, name: shop}]}}
    expect: [{rule: blocks-drain, level: warn}]
  - check: {}
  - audit: *budget
  - create:
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: shop}
      spec: {replicas: 1, template: {metadata: {labels: {app: shop}}}}
    expect: [{rule: blocks-drain, level: warn}]
  - {check: {}, expect: *blocked}
  - {audit: *budget, expect: *blocked}
