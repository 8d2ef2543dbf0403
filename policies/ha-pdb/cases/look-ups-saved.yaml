title: No look-up is made for a verdict that nobody would hear
policy: ha-pdb
settings: {levels: {budget-removed: off}, exempt: [{rules: [missing-budget]}]}
define:
  - &Deployment {apiVersion: apps/v1, kind: Deployment, metadata: {name: web}}
  - &Budget {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: web}}
  - &pods {template: {metadata: {labels: {app: web}}}}
  - &covers {selector: {matchLabels: {app: web}}, unhealthyPodEvictionPolicy: AlwaysAllow}
cluster:
  - {<<: *Deployment, spec: {<<: *pods, replicas: 2}}
  - {<<: *Budget, spec: {<<: *covers, maxUnavailable: 1}}
steps:
  - delete: *Budget
    lookups: {atMost: 0}
  - patch: {<<: *Deployment, spec: {paused: true}}
    lookups: {atMost: 0}
  - create: {<<: *Deployment, metadata: {name: single}, spec: {<<: *pods, replicas: 1}}
    lookups: {atMost: 1}
