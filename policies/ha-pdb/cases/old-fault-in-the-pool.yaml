title: A neighbour's old fault is not repeated, nor is one that needs the pool's size
policy: ha-pdb
define:
  - &Deployment {apiVersion: apps/v1, kind: Deployment, metadata: {name: web}}
  - &Budget {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: web}}
  - &pods {template: {metadata: {labels: {app: web}}}}
  - &covers {selector: {matchLabels: {app: web}}, unhealthyPodEvictionPolicy: AlwaysAllow}
cluster:
  - {<<: *Deployment, spec: {<<: *pods, replicas: 2}}
  - {<<: *Deployment, metadata: {name: api}, spec: {<<: *pods, replicas: 8}}
  - {<<: *Budget, spec: {<<: *covers, minAvailable: 7}}
steps:
  - patch: {<<: *Deployment, metadata: {name: api}, spec: {replicas: 9}}
  - patch: {<<: *Budget, spec: {minAvailable: 0}}
    expect: [{rule: budget-too-loose, level: warn, says: web}, {rule: budget-too-loose, level: warn, says: api}]
  - patch: {<<: *Deployment, spec: {paused: true}}
