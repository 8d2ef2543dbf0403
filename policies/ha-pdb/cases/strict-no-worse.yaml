title: Strict rules let a request through that leaves a blocking budget no worse
policy: ha-pdb
settings: {levels: {blocks-drain: deny}}
define:
  - &Deployment {apiVersion: apps/v1, kind: Deployment, metadata: {name: web}}
  - &Budget {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: web}}
  - &pods {template: {metadata: {labels: {app: web}}}}
  - &covers {selector: {matchLabels: {app: web}}, unhealthyPodEvictionPolicy: AlwaysAllow}
cluster:
  - {<<: *Deployment, spec: {<<: *pods, replicas: 1}}
  - {<<: *Budget, spec: {<<: *covers, minAvailable: 2}}
steps:
  - patch: {<<: *Deployment, spec: {replicas: 2}}
    expect: [{rule: blocks-drain, level: warn}]
  - patch: {<<: *Deployment, spec: {replicas: 3}}
  - patch: {<<: *Deployment, spec: {replicas: 2}}
    expect: [{rule: blocks-drain, level: deny}]
