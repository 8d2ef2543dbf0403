title: A Job's running pods do not count towards an integer minAvailable, from either side
policy: ha-pdb
define:
  - &Deployment {apiVersion: apps/v1, kind: Deployment, metadata: {name: web}}
  - &Budget {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: web}}
  - &Job {apiVersion: batch/v1, kind: Job, metadata: {name: migrate}}
  - &pods {template: {metadata: {labels: {app: web}}}}
  - &covers {selector: {matchLabels: {app: web}}, unhealthyPodEvictionPolicy: AlwaysAllow}
cluster:
  - {<<: *Job, spec: {<<: *pods, parallelism: 1}, status: {active: 2}}
  - {<<: *Deployment, spec: {<<: *pods, replicas: 3}}
steps:
  - create: {<<: *Budget, spec: {<<: *covers, minAvailable: 3}}
    expect: [{rule: blocks-drain, level: warn, says: covers 3 pods of Deployment web.}]
  - patch: {<<: *Budget, spec: {minAvailable: 2}}
  - patch: {<<: *Deployment, spec: {replicas: 2}}
    expect: [{rule: blocks-drain, level: warn, says: covers 2 pods of Deployment web.}]
