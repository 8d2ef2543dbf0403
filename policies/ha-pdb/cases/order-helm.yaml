title: Helm installs, upgrades, renames a budget and uninstalls
policy: ha-pdb
steps:
  # Install.
  - apply: &web-budget
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: web}
      spec: {minAvailable: 1, selector: {matchLabels: {app: web}}, unhealthyPodEvictionPolicy: AlwaysAllow}
    fieldManager: helm
  - apply: &web
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: web}
      spec: {replicas: 2, template: {metadata: {labels: {app: web}}}}
    fieldManager: helm
  # Both numbers up.
  - apply:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: web}
      spec: {minAvailable: 3, selector: {matchLabels: {app: web}}, unhealthyPodEvictionPolicy: AlwaysAllow}
    fieldManager: helm
    expect: [{rule: blocks-drain, level: warn, says: ["minAvailable: 3", "2 pods"]}]
  - apply:
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: web}
      spec: {replicas: 5, template: {metadata: {labels: {app: web}}}}
    fieldManager: helm
  - check: {}
  # Both numbers down.
  - apply: *web-budget
    fieldManager: helm
  - apply: *web
    fieldManager: helm
  # New labels.
  - apply:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: web}
      spec:
        minAvailable: 1
        selector: {matchLabels: {app: web, track: v2}}
        unhealthyPodEvictionPolicy: AlwaysAllow
    fieldManager: helm
    expect: [{rule: missing-budget, level: warn}]
  - apply:
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: web}
      spec: {replicas: 2, template: {metadata: {labels: {app: web, track: v2}}}}
    fieldManager: helm
  - check: {}
  # Rename: what the chart dropped is deleted last.
  - apply:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: web-v2}
      spec:
        minAvailable: 1
        selector: {matchLabels: {app: web, track: v2}}
        unhealthyPodEvictionPolicy: AlwaysAllow
    fieldManager: helm
    expect: [{rule: overlapping-budgets, level: warn, says: web and web-v2}]
  - delete: {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: web}}
  - check: {}
  # Uninstall: workloads first.
  - delete: {apiVersion: apps/v1, kind: Deployment, metadata: {name: web}}
  - delete: {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: web-v2}}
  - check: {}
