title: Two budgets over the pod of a Job matter only until it finishes
policy: ha-pdb
define:
  - &Budget {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: web}}
  - &pods {template: {metadata: {labels: {app: web}}}}
  - &covers {selector: {matchLabels: {app: web}}, unhealthyPodEvictionPolicy: AlwaysAllow}
cluster:
  - {<<: *Budget, spec: {<<: *covers, minAvailable: 0}}
  - {<<: *Budget, metadata: {name: second}, spec: {<<: *covers, minAvailable: 0}}
steps:
  - audit: &job {apiVersion: batch/v1, kind: Job, metadata: {name: migrate}, spec: *pods}
    expect: [{rule: overlapping-budgets, level: deny}]
  - audit: {<<: *job, status: {succeeded: 1, conditions: [{type: Complete, status: "True"}]}}
