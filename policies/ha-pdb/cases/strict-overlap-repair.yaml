title: An overlap can be repaired although the budget that remains is too loose
policy: ha-pdb
settings: {levels: {budget-too-loose: deny}}
define:
  - &Deployment {apiVersion: apps/v1, kind: Deployment, metadata: {name: web}}
  - &Budget {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: web}}
  - &pods {template: {metadata: {labels: {app: web}}}}
  - &covers {selector: {matchLabels: {app: web}}, unhealthyPodEvictionPolicy: AlwaysAllow}
cluster:
  - {<<: *Deployment, spec: {<<: *pods, replicas: 2}}
  - {<<: *Budget, spec: {<<: *covers, maxUnavailable: 2}}
  - {<<: *Budget, metadata: {name: all}, spec: {<<: *covers, selector: {}, maxUnavailable: 1}}
steps:
  - patch: {<<: *Budget, metadata: {name: all}, spec: {selector: {matchLabels: {app: other}}}}
  - check: {}
    expect: [{rule: budget-too-loose, level: deny}]
