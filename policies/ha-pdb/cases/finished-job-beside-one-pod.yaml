title: One autoscaled pod is blocked, not pinned, beside a finished Job too
policy: ha-pdb
define:
  - &Deployment {apiVersion: apps/v1, kind: Deployment, metadata: {name: web}}
  - &Budget {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: web}}
  - &HPA {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: web}}
  - &Job {apiVersion: batch/v1, kind: Job, metadata: {name: migrate}}
  - &pods {template: {metadata: {labels: {app: web}}}}
  - &covers {selector: {matchLabels: {app: web}}, unhealthyPodEvictionPolicy: AlwaysAllow}
  - &target {apiVersion: apps/v1, kind: Deployment, name: web}
cluster:
  - {<<: *Job, spec: *pods, status: {conditions: [{type: Complete, status: "True"}]}}
  - {<<: *Deployment, spec: {<<: *pods, replicas: 1}}
  - {<<: *Budget, spec: {<<: *covers, minAvailable: 1}}
steps:
  - check: {}
    expect: [{rule: pins-single-replica, level: warn, says: "one pod, of Deployment web"}]
  - create: {<<: *HPA, spec: {minReplicas: 1, scaleTargetRef: *target}}
    expect: [{rule: blocks-drain, level: warn}]
  - check: {}
    expect: [{rule: blocks-drain, level: deny}]
