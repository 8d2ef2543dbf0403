title: A namespace empties in silence, whoever deletes and whatever is wrong in it
policy: ha-pdb
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec: {replicas: 2, template: {metadata: {labels: {app: web}}}}
  - apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: web}
    spec: {minAvailable: 1, selector: {matchLabels: {app: web}}, unhealthyPodEvictionPolicy: AlwaysAllow}
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: cart, deletionTimestamp: "2025-12-31T23:00:00Z", finalizers: [example.test/hold]}
    spec: {replicas: 3, template: {metadata: {labels: {app: cart}}}}
  - apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: cart}
    spec: {maxUnavailable: 0, selector: {matchLabels: {app: cart}}, unhealthyPodEvictionPolicy: AlwaysAllow}
steps:
  - delete: {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: web}}
    user: "system:serviceaccount:kube-system:namespace-controller"
    lookups: {atMost: 0}
  - delete: {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: cart}}
    user: "system:kube-controller-manager"
    lookups: {atMost: 0}
  - delete: {apiVersion: apps/v1, kind: Deployment, metadata: {name: web}}
    user: "system:serviceaccount:kube-system:namespace-controller"
    lookups: {atMost: 0}
  - patch: {apiVersion: apps/v1, kind: Deployment, metadata: {name: cart, finalizers: null}}
    lookups: {atMost: 0}
  - check: {}
