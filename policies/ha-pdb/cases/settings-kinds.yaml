title: Further kinds are judged by the paths of their replicas and template
policy: ha-pdb
settings:
  workloadKinds: [{apiVersion: argoproj.io/v1alpha1, kind: Rollout}, {apiVersion: example.test/v1, kind: Ferry, plural: ferries, replicas: spec.size, template: spec.pod}]
steps:
  - apply: &web
      apiVersion: argoproj.io/v1alpha1
      kind: Rollout
      metadata: {name: web}
      spec: {replicas: 2, template: {metadata: {labels: {app: web}}}}
    expect: [{rule: missing-budget, level: deny, says: Rollout web}]
  - apply:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: web}
      spec: {minAvailable: 1, selector: {matchLabels: {app: web}}, unhealthyPodEvictionPolicy: AlwaysAllow}
  - apply: *web
  - scale:
      apiVersion: argoproj.io/v1alpha1
      kind: Rollout
      metadata: {name: web}
      spec: {replicas: 1}
    expect: [{rule: pins-single-replica, level: warn}]
  - apply:
      apiVersion: autoscaling/v2
      kind: HorizontalPodAutoscaler
      metadata: {name: web}
      spec: {minReplicas: 2, scaleTargetRef: {apiVersion: argoproj.io/v1alpha1, kind: Rollout, name: web}}
  - apply: &boat
      apiVersion: example.test/v1
      kind: Ferry
      metadata: {name: boat}
      spec: {size: 2, pod: {metadata: {labels: {app: boat}}}}
    expect: [{rule: missing-budget, level: deny, says: Ferry boat}]
  - apply:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: boat}
      spec: {minAvailable: 2, selector: {matchLabels: {app: boat}}, unhealthyPodEvictionPolicy: AlwaysAllow}
  - apply: *boat
    expect: [{rule: blocks-drain, level: warn}]
  - apply:
      apiVersion: argoproj.io/v1alpha1
      kind: Rollout
      metadata: {name: by-reference}
      spec: {replicas: 3, workloadRef: {name: x}}
  - check: {}
    expect: [{rule: blocks-drain, level: deny, name: boat}]
