title: kubectl in kustomize's order needs a second run, and the denial says so
policy: ha-pdb
steps:
  - apply: &web
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: web}
      spec: {replicas: 2, template: {metadata: {labels: {app: web}}}}
    expect: [{rule: missing-budget, level: deny, says: run the apply again}]
  - apply: &web-budget
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: web}
      spec: {minAvailable: 1, selector: {matchLabels: {app: web}}, unhealthyPodEvictionPolicy: AlwaysAllow}
  - apply: *web
  # Both numbers up, then down.
  - apply:
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: web}
      spec: {replicas: 5, template: {metadata: {labels: {app: web}}}}
  - apply:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: web}
      spec: {minAvailable: 3, selector: {matchLabels: {app: web}}, unhealthyPodEvictionPolicy: AlwaysAllow}
  - apply: *web
    expect: [{rule: blocks-drain, level: warn}]
  - apply: *web-budget
  # New labels.
  - apply: &web-2
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: web}
      spec: {replicas: 2, template: {metadata: {labels: {app: shop}}}}
    expect: [{rule: missing-budget, level: deny, says: run the apply again}]
  - apply:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: web}
      spec: {minAvailable: 1, selector: {matchLabels: {app: shop}}, unhealthyPodEvictionPolicy: AlwaysAllow}
    expect: [{rule: missing-budget, level: warn}]
  - apply: *web-2
  - check: {}
