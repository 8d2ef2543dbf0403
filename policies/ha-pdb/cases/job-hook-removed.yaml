title: A Job that stops being a test hook comes to zero its budget
policy: ha-pdb
define:
  - &job {apiVersion: batch/v1, kind: Job, metadata: {name: check}}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec: {replicas: 2, template: {metadata: {labels: {app: web}}}}
  - apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: web}
    spec: {maxUnavailable: 1, unhealthyPodEvictionPolicy: AlwaysAllow, selector: {matchLabels: {app: web}}}
  - <<: *job
    metadata: {name: check, annotations: {helm.sh/hook: test}}
    spec: {template: {metadata: {labels: {app: web}}}}
steps:
  - patch: {<<: *job, metadata: {name: check, annotations: {helm.sh/hook: null}}}
    expect: [{rule: blocks-drain, level: warn}]
