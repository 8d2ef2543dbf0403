title: A rule named as deny refuses whatever newly breaks it, but never a Job, a scale or a DELETE
policy: ha-pdb
settings:
  levels:
    missing-budget: deny
    blocks-drain: deny
    pins-single-replica: deny
    budget-too-loose: deny
    overlapping-budgets: deny
    unhealthy-pods-block: deny
    budget-removed: deny
cluster:
  - &web
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec: {replicas: 2, template: {metadata: {labels: {app: web}}}}
  - &web-budget
    apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: web}
    spec: {minAvailable: 1, selector: {matchLabels: {app: web}}, unhealthyPodEvictionPolicy: AlwaysAllow}
steps:
  - apply: &web-budget-2
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: web}
      spec: {minAvailable: 2, selector: {matchLabels: {app: web}}, unhealthyPodEvictionPolicy: AlwaysAllow}
    expect: [{rule: blocks-drain, level: deny}]
  - apply:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: web}
      spec: {maxUnavailable: 2, selector: {matchLabels: {app: web}}, unhealthyPodEvictionPolicy: AlwaysAllow}
    expect: [{rule: budget-too-loose, level: deny}]
  - apply:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: twin}
      spec: {minAvailable: 1, selector: {matchLabels: {app: web}}, unhealthyPodEvictionPolicy: AlwaysAllow}
    expect: [{rule: overlapping-budgets, level: deny}]
  - apply:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: web}
      spec: {minAvailable: 1, selector: {matchLabels: {app: web}}}
    expect: [{rule: unhealthy-pods-block, level: deny}]
  - apply:
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: web}
      spec: {replicas: 1, template: {metadata: {labels: {app: web}}}}
    expect: [{rule: pins-single-replica, level: deny}]
  - apply:
      apiVersion: autoscaling/v2
      kind: HorizontalPodAutoscaler
      metadata: {name: web}
      spec: {minReplicas: 1, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}}
    expect: [{rule: blocks-drain, level: deny}]
  - apply:
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: cart
        ownerReferences: [{apiVersion: example.test/v1, kind: Shop, name: demo, controller: true}]
      spec: {replicas: 2, template: {metadata: {labels: {app: cart}}}}
    expect: [{rule: missing-budget, level: deny}]
  - apply:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: web}
      spec: {maxUnavailable: 1, selector: {matchLabels: {app: web}}, unhealthyPodEvictionPolicy: AlwaysAllow}
  - apply:
      apiVersion: apps/v1
      kind: DaemonSet
      metadata: {name: agent}
      spec: {template: {metadata: {labels: {app: web}}}}
    expect: [{rule: blocks-drain, level: deny}]
  - apply:
      apiVersion: batch/v1
      kind: Job
      metadata: {name: once}
      spec: {template: {metadata: {labels: {app: web}}}}
    expect: [{rule: blocks-drain, level: warn}]
  - delete: {apiVersion: batch/v1, kind: Job, metadata: {name: once}}
  - apply: *web-budget
  - scale:
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: web}
      spec: {replicas: 1}
    expect: [{rule: pins-single-replica, level: warn}]
  # It was already pinned.
  - apply: *web-budget-2
    expect: [{rule: pins-single-replica, level: warn}]
  - apply: *web-budget
    expect: [{rule: pins-single-replica, level: warn}]
  - apply: *web
  - delete: {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: web}}
    expect: [{rule: budget-removed, level: warn}]
