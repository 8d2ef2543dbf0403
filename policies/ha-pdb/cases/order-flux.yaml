title: Flux installs, upgrades, renames a budget and prunes
policy: ha-pdb
steps:
  # Install. A whole stage is tried before any of it is written.
  - apply: &web
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: web}
      spec: {replicas: 2, template: {metadata: {labels: {app: web}}}}
    user: "system:serviceaccount:flux-system:kustomize-controller"
    dryRun: true
    expect: [{rule: missing-budget, level: warn}]
  - apply: &web-budget
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: web}
      spec: {minAvailable: 1, selector: {matchLabels: {app: web}}, unhealthyPodEvictionPolicy: AlwaysAllow}
    user: "system:serviceaccount:flux-system:kustomize-controller"
    dryRun: true
  - apply: *web
    user: "system:serviceaccount:flux-system:kustomize-controller"
    expect: [{rule: missing-budget, level: warn}]
  - apply: *web-budget
    user: "system:serviceaccount:flux-system:kustomize-controller"
  # Both numbers up.
  - apply: &web-2
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: web}
      spec: {replicas: 5, template: {metadata: {labels: {app: web}}}}
    user: "system:serviceaccount:flux-system:kustomize-controller"
    dryRun: true
  - apply: &web-budget-2
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: web}
      spec: {minAvailable: 3, selector: {matchLabels: {app: web}}, unhealthyPodEvictionPolicy: AlwaysAllow}
    user: "system:serviceaccount:flux-system:kustomize-controller"
    dryRun: true
    expect: [{rule: blocks-drain, level: warn}]
  - apply: *web-2
    user: "system:serviceaccount:flux-system:kustomize-controller"
  - apply: *web-budget-2
    user: "system:serviceaccount:flux-system:kustomize-controller"
  - check: {}
  # Both numbers down.
  - apply: *web
    user: "system:serviceaccount:flux-system:kustomize-controller"
    dryRun: true
    expect: [{rule: blocks-drain, level: warn}]
  - apply: *web-budget
    user: "system:serviceaccount:flux-system:kustomize-controller"
    dryRun: true
  - apply: *web
    user: "system:serviceaccount:flux-system:kustomize-controller"
    expect: [{rule: blocks-drain, level: warn}]
  - apply: *web-budget
    user: "system:serviceaccount:flux-system:kustomize-controller"
  # New labels.
  - apply: &web-3
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: web}
      spec: {replicas: 2, template: {metadata: {labels: {app: shop}}}}
    user: "system:serviceaccount:flux-system:kustomize-controller"
    dryRun: true
    expect: [{rule: missing-budget, level: warn}]
  - apply: &web-budget-3
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: web}
      spec: {minAvailable: 1, selector: {matchLabels: {app: shop}}, unhealthyPodEvictionPolicy: AlwaysAllow}
    user: "system:serviceaccount:flux-system:kustomize-controller"
    dryRun: true
    expect: [{rule: missing-budget, level: warn}]
  - apply: *web-3
    user: "system:serviceaccount:flux-system:kustomize-controller"
    expect: [{rule: missing-budget, level: warn}]
  - apply: *web-budget-3
    user: "system:serviceaccount:flux-system:kustomize-controller"
  - check: {}
  # Rename.
  - apply: &shop-budget
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: shop}
      spec: {minAvailable: 1, selector: {matchLabels: {app: shop}}, unhealthyPodEvictionPolicy: AlwaysAllow}
    user: "system:serviceaccount:flux-system:kustomize-controller"
    dryRun: true
    expect: [{rule: overlapping-budgets, level: warn}]
  - apply: *shop-budget
    user: "system:serviceaccount:flux-system:kustomize-controller"
    expect: [{rule: overlapping-budgets, level: warn}]
  - delete: {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: web}}
    user: "system:serviceaccount:flux-system:kustomize-controller"
  - check: {}
  # Pruning goes in reverse.
  - delete: {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: shop}}
    user: "system:serviceaccount:flux-system:kustomize-controller"
    expect: [{rule: budget-removed, level: warn}]
  - delete: {apiVersion: apps/v1, kind: Deployment, metadata: {name: web}}
    user: "system:serviceaccount:flux-system:kustomize-controller"
  - check: {}
