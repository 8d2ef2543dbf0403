title: In files, a Rollout takes its pods from the Deployment that it refers to
policy: ha-pdb
define:
  - &Budget {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: web}}
  - &Rollout {apiVersion: argoproj.io/v1alpha1, kind: Rollout, metadata: {name: web}}
  - &covers {selector: {matchLabels: {app: web}}, unhealthyPodEvictionPolicy: AlwaysAllow}
cluster:
  - {apiVersion: apps/v1, kind: Deployment, metadata: {name: pods}, spec: {replicas: 3, template: {metadata: {labels: {app: web}}}}}
  - {<<: *Rollout, spec: {replicas: 2, workloadRef: {name: pods, scaleDown: onsuccess}}}
steps:
  - check: {}
    expect: [{rule: missing-budget, level: deny, kind: Rollout}]
  - apply: {<<: *Budget, spec: {<<: *covers, minAvailable: 2}}
  - check: {}
    expect: [{rule: blocks-drain, level: deny, says: 2 pods of Rollout web}]
  - apply: {<<: *Budget, spec: {<<: *covers, maxUnavailable: 1}}
  - check: {}
