title: A Job's status tells how many pods it has, and whether it left any
policy: ha-pdb
define:
  - &Deployment {apiVersion: apps/v1, kind: Deployment, metadata: {name: web}}
  - &Budget {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: web}}
  - &Job {apiVersion: batch/v1, kind: Job, metadata: {name: migrate}}
  - &pods {template: {metadata: {labels: {app: web}}}}
  - &covers {selector: {matchLabels: {app: web}}, unhealthyPodEvictionPolicy: AlwaysAllow}
cluster:
  - {<<: *Deployment, spec: {<<: *pods, replicas: 2}}
  - {<<: *Budget, spec: {<<: *covers, maxUnavailable: 1}}
  - {<<: *Job, spec: {<<: *pods, suspend: true}, status: {succeeded: 0, failed: 0}}
steps:
  - check: {}
  - status: {<<: *Job, status: {succeeded: 1}}
  - &blocked {check: {}, expect: [{rule: blocks-drain, level: deny}]}
  - status: {<<: *Job, status: {succeeded: 0, failed: 1}}
  - *blocked
  - status: {<<: *Job, status: {failed: 0, conditions: [{type: Failed, status: "False"}, {type: Suspended, status: "True"}]}}
  - check: {}
  - status: {<<: *Job, status: {conditions: [{type: Failed, status: "True"}]}}
  - *blocked
