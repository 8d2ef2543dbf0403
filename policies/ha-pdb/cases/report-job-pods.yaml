title: A Job's pod zeroes the budget that selects it
policy: ha-pdb
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: ledger}
    spec: {replicas: 3, template: {metadata: {labels: {app: ledger}}}}
  - &ledger-budget
    apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: ledger}
    spec: {maxUnavailable: 1, selector: {matchLabels: {app: ledger}}, unhealthyPodEvictionPolicy: AlwaysAllow}
steps:
  - apply:
      apiVersion: batch/v1
      kind: CronJob
      metadata: {name: ledger-sweep}
      spec: {jobTemplate: {spec: {template: {metadata: {labels: {app: ledger}}}}}}
    expect: [{rule: blocks-drain, level: warn, says: [CronJob ledger-sweep, job-name DoesNotExist]}]
  - check: {}
    expect: [{rule: blocks-drain, level: deny}]
  - apply:
      apiVersion: batch/v1
      kind: Job
      metadata: {name: ledger-sweep-1}
      spec: {template: {metadata: {labels: {app: ledger}}}}
    lookups: {atMost: 1}
    expect: [{rule: blocks-drain, level: warn, says: Job ledger-sweep-1}]
  - audit: *ledger-budget
    expect: [{rule: blocks-drain, level: deny}]
  - apply:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: ledger}
      spec:
        maxUnavailable: 1
        selector: {matchLabels: {app: ledger}, matchExpressions: [{key: job-name, operator: DoesNotExist}]}
        unhealthyPodEvictionPolicy: AlwaysAllow
  - check: {}
