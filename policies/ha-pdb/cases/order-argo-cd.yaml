title: Argo CD installs, upgrades, renames a budget and deletes the application
policy: ha-pdb
steps:
  # Install.
  - apply: &web-budget
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: web}
      spec: {minAvailable: 1, selector: {matchLabels: {app: web}}, unhealthyPodEvictionPolicy: AlwaysAllow}
    user: "system:serviceaccount:argocd:argocd-application-controller"
  - apply: &web
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: web}
      spec: {replicas: 2, template: {metadata: {labels: {app: web}}}}
    user: "system:serviceaccount:argocd:argocd-application-controller"
  # Both numbers up.
  - apply:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: web}
      spec: {minAvailable: 3, selector: {matchLabels: {app: web}}, unhealthyPodEvictionPolicy: AlwaysAllow}
    user: "system:serviceaccount:argocd:argocd-application-controller"
    expect: [{rule: blocks-drain, level: warn, says: ["minAvailable: 3", "2 pods"]}]
  - apply:
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: web}
      spec: {replicas: 5, template: {metadata: {labels: {app: web}}}}
    user: "system:serviceaccount:argocd:argocd-application-controller"
  - check: {}
  # Both numbers down.
  - apply: *web-budget
    user: "system:serviceaccount:argocd:argocd-application-controller"
  - apply: *web
    user: "system:serviceaccount:argocd:argocd-application-controller"
  # New labels.
  - apply:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: web}
      spec:
        minAvailable: 1
        selector: {matchLabels: {app: web, track: v2}}
        unhealthyPodEvictionPolicy: AlwaysAllow
    user: "system:serviceaccount:argocd:argocd-application-controller"
    expect: [{rule: missing-budget, level: warn}]
  - apply:
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: web}
      spec: {replicas: 2, template: {metadata: {labels: {app: web, track: v2}}}}
    user: "system:serviceaccount:argocd:argocd-application-controller"
  - check: {}
  # Rename: it prunes before it applies.
  - delete: {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: web}}
    user: "system:serviceaccount:argocd:argocd-application-controller"
    expect: [{rule: budget-removed, level: warn}]
  - apply:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: web-v2}
      spec:
        minAvailable: 1
        selector: {matchLabels: {app: web, track: v2}}
        unhealthyPodEvictionPolicy: AlwaysAllow
    user: "system:serviceaccount:argocd:argocd-application-controller"
  - check: {}
  # Deletion is concurrent, so the budget may go first.
  - delete: {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: web-v2}}
    user: "system:serviceaccount:argocd:argocd-application-controller"
    expect: [{rule: budget-removed, level: warn}]
  - delete: {apiVersion: apps/v1, kind: Deployment, metadata: {name: web}}
    user: "system:serviceaccount:argocd:argocd-application-controller"
  - check: {}
