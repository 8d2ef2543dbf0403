title: A rollout's ReplicaSet is never judged
policy: ha-pdb
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: feed}
    spec: {replicas: 3, template: {metadata: {labels: {app: feed}}}}
  - apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: feed}
    spec: {minAvailable: 2, selector: {matchLabels: {app: feed}}, unhealthyPodEvictionPolicy: AlwaysAllow}
steps:
  - apply:
      apiVersion: apps/v1
      kind: ReplicaSet
      metadata:
        name: feed-1
        ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: feed, controller: true}]
      spec: {replicas: 1, template: {metadata: {labels: {app: feed}}}}
    lookups: {atMost: 0}
  - check: {}
