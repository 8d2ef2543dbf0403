title: A migration Job's pod is not healthy once the Job has ended
policy: ha-pdb
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: shop}
    spec: {replicas: 2, template: &pods {metadata: {labels: {app: shop}}}}
  - {apiVersion: batch/v1, kind: Job, metadata: {name: migrate}, spec: {template: *pods}}
  - &budget
    apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: shop}
    spec: {minAvailable: 2, unhealthyPodEvictionPolicy: AlwaysAllow, selector: {matchLabels: {app: shop}}}
steps:
  - check: {}
    expect: &blocked [{rule: blocks-drain, level: deny, says: covers 2 pods}]
  - {audit: *budget, expect: *blocked}
  - patch: {<<: *budget, spec: {minAvailable: 1}}
  - check: {}
