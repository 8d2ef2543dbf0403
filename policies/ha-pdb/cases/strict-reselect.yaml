title: A blocking budget that selected nothing may not be pointed at pods
policy: ha-pdb
settings: {levels: {blocks-drain: deny}}
define:
  - &Deployment {apiVersion: apps/v1, kind: Deployment, metadata: {name: web}}
  - &Budget {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: web}}
  - &pods {template: {metadata: {labels: {app: web}}}}
  - &covers {selector: {matchLabels: {app: web}}, unhealthyPodEvictionPolicy: AlwaysAllow}
cluster:
  - {<<: *Deployment, spec: {<<: *pods, replicas: 2}}
  - {<<: *Budget, spec: {<<: *covers, selector: {matchLabels: {app: none}}, maxUnavailable: 0}}
steps:
  - patch: {<<: *Budget, spec: {selector: {matchLabels: {app: other}}}}
    expect: [{rule: blocks-drain, level: warn}]
  - patch: {<<: *Budget, spec: *covers}
    expect: [{rule: blocks-drain, level: deny}]
