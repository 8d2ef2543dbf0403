title: A budget that only Jobs are under delays a drain, and is not denied
policy: ha-pdb
cluster:
  - apiVersion: batch/v1
    kind: Job
    metadata: {name: report}
    spec: {template: &pods {metadata: {labels: {app: report}}}}
  - apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: report}
    spec: {maxUnavailable: 1, unhealthyPodEvictionPolicy: AlwaysAllow, selector: {matchLabels: {app: report}}}
steps:
  - check: {}
    expect: [{rule: blocks-drain, level: warn}]
  - create: {apiVersion: apps/v1, kind: Deployment, metadata: {name: report}, spec: {replicas: 1, template: *pods}}
  - check: {}
    expect: [{rule: blocks-drain, level: deny}]
