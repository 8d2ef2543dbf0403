title: A budget that the list lacks is found by its likely name, or by waiting
policy: ha-pdb
cluster:
  - apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: web}
    spec: {minAvailable: 1, selector: {matchLabels: {app: web}}, unhealthyPodEvictionPolicy: AlwaysAllow}
  - apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: cart-pdb}
    spec: {maxUnavailable: 1, selector: {matchLabels: {app: cart}}, unhealthyPodEvictionPolicy: AlwaysAllow}
  - apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: guard}
    spec: {maxUnavailable: 1, selector: {matchLabels: {app: feed}}, unhealthyPodEvictionPolicy: AlwaysAllow}
steps:
  - apply:
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: web}
      spec: {replicas: 2, template: {metadata: {labels: {app: web}}}}
    lookups: {lagging: [PodDisruptionBudget/web]}
  - apply:
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: cart}
      spec: {replicas: 2, template: {metadata: {labels: {app: cart}}}}
    lookups: {lagging: [PodDisruptionBudget/cart-pdb]}
  - apply:
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: feed}
      spec: {replicas: 2, template: {metadata: {labels: {app: feed}}}}
    fieldManager: helm
    lookups: {lagging: [PodDisruptionBudget/guard]}
