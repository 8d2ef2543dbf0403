title: The audit scan sees a CronJob as check does
policy: ha-pdb
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: shop}
    spec: {replicas: 2, template: &pods {metadata: {labels: {app: shop}}}}
  - &budget
    apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: shop}
    spec: {maxUnavailable: 1, unhealthyPodEvictionPolicy: AlwaysAllow, selector: {matchLabels: {app: shop}}}
  - &report
    apiVersion: batch/v1
    kind: CronJob
    metadata: {name: report}
    spec: {jobTemplate: {spec: {template: *pods}}}
steps:
  - check: {}
    expect: &blocked [{rule: blocks-drain, level: deny, says: CronJob report}]
  - {audit: *budget, expect: *blocked}
  - audit: *report
  - patch: {<<: *report, spec: {successfulJobsHistoryLimit: 0}}
  - check: {}
  - audit: *budget
