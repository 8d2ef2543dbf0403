title: Only an indexed Job's pods have an index, and only a Rollout's have its hash
policy: ha-pdb
settings: {workloadKinds: [{apiVersion: example.com/v1, kind: Thing}]}
define:
  - &Budget {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: web}}
  - &Job {apiVersion: batch/v1, kind: Job, metadata: {name: migrate}}
  - &pods {template: {metadata: {labels: {app: web}}}}
  - &covers {selector: {matchLabels: {app: web}}, unhealthyPodEvictionPolicy: AlwaysAllow}
  - &Thing {apiVersion: example.com/v1, kind: Thing, metadata: {name: a}}
cluster:
  - <<: *Budget
    spec: {<<: *covers, maxUnavailable: 1, selector: {matchExpressions: [{key: batch.kubernetes.io/job-completion-index, operator: Exists}]}}
  - <<: *Budget
    metadata: {name: rollouts}
    spec: {<<: *covers, maxUnavailable: 1, selector: {matchExpressions: [{key: rollouts-pod-template-hash, operator: Exists}]}}
steps:
  - create: {<<: *Job, spec: *pods}
  - create: {<<: *Job, metadata: {name: indexed}, spec: {<<: *pods, completionMode: Indexed}}
    expect: [{rule: blocks-drain, level: warn}]
  - create: {<<: *Thing, spec: {<<: *pods, replicas: 2}}
    expect: [{rule: missing-budget, level: deny}]
