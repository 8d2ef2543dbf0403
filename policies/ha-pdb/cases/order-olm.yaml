title: OLM's Deployment races the bundle's budget
policy: ha-pdb
steps:
  # Install. OLM is an owner of its Deployments, but not their controller.
  - apply: &web
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: web
        ownerReferences: [{apiVersion: operators.coreos.com/v1alpha1, kind: ClusterServiceVersion, name: web.v1, controller: false}]
      spec: {replicas: 2, template: {metadata: {labels: {app: web}}}}
    expect: [{rule: missing-budget, level: warn, says: Its owner is ClusterServiceVersion web.v1}]
  - apply: &web-budget
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: web}
      spec: {minAvailable: 1, selector: {matchLabels: {app: web}}, unhealthyPodEvictionPolicy: AlwaysAllow}
  # Both numbers up.
  - apply:
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: web
        ownerReferences: [{apiVersion: operators.coreos.com/v1alpha1, kind: ClusterServiceVersion, name: web.v1, controller: false}]
      spec: {replicas: 5, template: {metadata: {labels: {app: web}}}}
  - apply:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: web}
      spec: {minAvailable: 3, selector: {matchLabels: {app: web}}, unhealthyPodEvictionPolicy: AlwaysAllow}
  - check: {}
  # Both numbers down.
  - apply: *web
    expect: [{rule: blocks-drain, level: warn}]
  - apply: *web-budget
  # New labels.
  - apply:
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: web
        ownerReferences: [{apiVersion: operators.coreos.com/v1alpha1, kind: ClusterServiceVersion, name: web.v1, controller: false}]
      spec: {replicas: 2, template: {metadata: {labels: {app: shop}}}}
    expect: [{rule: missing-budget, level: warn}]
  - apply:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: web}
      spec: {minAvailable: 1, selector: {matchLabels: {app: shop}}, unhealthyPodEvictionPolicy: AlwaysAllow}
  - check: {}
  # Rename.
  - apply:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: shop}
      spec: {minAvailable: 1, selector: {matchLabels: {app: shop}}, unhealthyPodEvictionPolicy: AlwaysAllow}
    expect: [{rule: overlapping-budgets, level: warn}]
  - delete: {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: web}}
  - check: {}
  # Uninstall.
  - delete: {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: shop}}
    user: "system:serviceaccount:kube-system:generic-garbage-collector"
    lookups: {atMost: 0}
  - delete: {apiVersion: apps/v1, kind: Deployment, metadata: {name: web}}
    user: "system:serviceaccount:kube-system:generic-garbage-collector"
  # The budget may win the race.
  - apply: *web-budget
  - apply: *web
  - check: {}
