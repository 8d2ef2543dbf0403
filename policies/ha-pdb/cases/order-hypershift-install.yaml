title: hypershift install writes the operator before its budget
policy: ha-pdb
steps:
  # Install.
  - apply: &web
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: web}
      spec: {replicas: 2, template: {metadata: {labels: {app: web}}}}
    fieldManager: hypershift
    expect: [{rule: missing-budget, level: warn}]
  - apply: &web-budget
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: web}
      spec: {minAvailable: 1, selector: {matchLabels: {app: web}}, unhealthyPodEvictionPolicy: AlwaysAllow}
    fieldManager: hypershift
  # Both numbers up.
  - apply:
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: web}
      spec: {replicas: 5, template: {metadata: {labels: {app: web}}}}
    fieldManager: hypershift
  - apply:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: web}
      spec: {minAvailable: 3, selector: {matchLabels: {app: web}}, unhealthyPodEvictionPolicy: AlwaysAllow}
    fieldManager: hypershift
  - check: {}
  # Both numbers down.
  - apply: *web
    fieldManager: hypershift
    expect: [{rule: blocks-drain, level: warn}]
  - apply: *web-budget
    fieldManager: hypershift
  # New labels.
  - apply:
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: web}
      spec: {replicas: 2, template: {metadata: {labels: {app: shop}}}}
    fieldManager: hypershift
    expect: [{rule: missing-budget, level: warn}]
  - apply:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: web}
      spec: {minAvailable: 1, selector: {matchLabels: {app: shop}}, unhealthyPodEvictionPolicy: AlwaysAllow}
    fieldManager: hypershift
  - check: {}
  # Rename.
  - apply:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: shop}
      spec: {minAvailable: 1, selector: {matchLabels: {app: shop}}, unhealthyPodEvictionPolicy: AlwaysAllow}
    fieldManager: hypershift
    expect: [{rule: overlapping-budgets, level: warn}]
  - delete: {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: web}}
  - check: {}
  # Without webhooks it runs one replica, and in development mode none.
  - apply:
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: web}
      spec: {replicas: 1, template: {metadata: {labels: {app: shop}}}}
    fieldManager: hypershift
    expect: [{rule: pins-single-replica, level: warn}]
  - apply:
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: web}
      spec: {replicas: 0, template: {metadata: {labels: {app: shop}}}}
    fieldManager: hypershift
  # Uninstall.
  - delete: {apiVersion: apps/v1, kind: Deployment, metadata: {name: web}}
  - delete: {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: shop}}
  - check: {}
