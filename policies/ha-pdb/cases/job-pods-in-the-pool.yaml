title: A Job's running pods count towards an integer minAvailable, from either side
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
  - patch: {<<: *Deployment, spec: {replicas: 2}}
  - patch: {<<: *Deployment, spec: {replicas: 1}}
    expect: [{rule: blocks-drain, level: warn, says: covers 3 pods}]
