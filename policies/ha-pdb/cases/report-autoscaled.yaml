title: An autoscaled workload is judged at its floor
policy: ha-pdb
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: sink}
    spec: {template: {metadata: {labels: {app: sink}}}}
  - apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata: {name: sink}
    spec: {minReplicas: 4, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: sink}}
  - apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: sink}
    spec: {maxUnavailable: 1, selector: {matchLabels: {app: sink}}, unhealthyPodEvictionPolicy: AlwaysAllow}
steps:
  - check: {}
  - apply:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: sink}
      spec: {minAvailable: 1, selector: {matchLabels: {app: sink}}, unhealthyPodEvictionPolicy: AlwaysAllow}
  - check: {}
  - apply:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: sink}
      spec: {minAvailable: 4, selector: {matchLabels: {app: sink}}, unhealthyPodEvictionPolicy: AlwaysAllow}
    expect: [{rule: blocks-drain, level: warn, says: "4 pods of Deployment sink at the floor of HPA sink"}]
