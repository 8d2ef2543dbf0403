title: Only Jobs that have pods zero a budget, and never an integer minAvailable
policy: ha-pdb
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec: {replicas: 2, template: {metadata: {labels: {app: web}}}}
  - apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: web}
    spec: {maxUnavailable: 1, selector: {matchLabels: {app: web}}, unhealthyPodEvictionPolicy: AlwaysAllow}
steps:
  - apply:
      apiVersion: batch/v1
      kind: Job
      metadata: {name: held}
      spec: {suspend: true, template: {metadata: {labels: {app: web}}}}
    lookups: {atMost: 0}
  - apply:
      apiVersion: batch/v1
      kind: CronJob
      metadata: {name: paused}
      spec: {suspend: true, jobTemplate: {spec: {template: {metadata: {labels: {app: web}}}}}}
  - check: {}
  - apply:
      apiVersion: batch/v1
      kind: Job
      metadata: {name: done}
      spec: {template: {metadata: {labels: {app: web}}}}
    expect: [{rule: blocks-drain, level: warn}]
  - status:
      apiVersion: batch/v1
      kind: Job
      metadata: {name: done}
      status: {conditions: [{type: Complete, status: "True"}]}
    lookups: {atMost: 0}
  - check: {}
    expect: [{rule: blocks-drain, level: deny, says: Job done}]
  - apply:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: web}
      spec: {minAvailable: 1, selector: {matchLabels: {app: web}}, unhealthyPodEvictionPolicy: AlwaysAllow}
  - check: {}
  - apply:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: web}
      spec: {minAvailable: 50%, selector: {matchLabels: {app: web}}, unhealthyPodEvictionPolicy: AlwaysAllow}
    expect: [{rule: blocks-drain, level: warn}]
  - apply:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: web}
      spec:
        maxUnavailable: 1
        selector:
          matchLabels: {app: web}
          matchExpressions: [{key: batch.kubernetes.io/job-name, operator: DoesNotExist}]
        unhealthyPodEvictionPolicy: AlwaysAllow
  - apply:
      apiVersion: batch/v1
      kind: Job
      metadata: {name: manual}
      spec: {manualSelector: true, template: {metadata: {labels: {app: web}}}}
    expect: [{rule: blocks-drain, level: warn, says: "Keep the Job's pods out"}]
