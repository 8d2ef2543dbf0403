title: 80% blocks drains until the floor is 5
policy: ha-pdb
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: gate}
    spec: {template: {metadata: {labels: {app: gate}}}}
  - apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata: {name: gate}
    spec: {minReplicas: 1, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: gate}}
  - apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: gate}
    spec: {minAvailable: 80%, selector: {matchLabels: {app: gate}}, unhealthyPodEvictionPolicy: AlwaysAllow}
steps:
  - check: {}
    expect: [{rule: blocks-drain, level: deny, says: "80% of 1 rounds up to 1"}]
  - apply:
      apiVersion: autoscaling/v2
      kind: HorizontalPodAutoscaler
      metadata: {name: gate}
      spec: {minReplicas: 2, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: gate}}
    expect: [{rule: blocks-drain, level: warn, says: "80% of 2 rounds up to 2"}]
  - apply:
      apiVersion: autoscaling/v2
      kind: HorizontalPodAutoscaler
      metadata: {name: gate}
      spec: {minReplicas: 4, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: gate}}
    expect: [{rule: blocks-drain, level: warn, says: "80% of 4 rounds up to 4"}]
  - check: {}
    expect: [{rule: blocks-drain, level: deny}]
  - apply:
      apiVersion: autoscaling/v2
      kind: HorizontalPodAutoscaler
      metadata: {name: gate}
      spec: {minReplicas: 5, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: gate}}
  - check: {}
