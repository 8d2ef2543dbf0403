title: The threshold and the selector say which workloads must be protected
policy: ha-pdb
settings:
  minReplicas: 3
  workloadSelector: {matchLabels: {tier: gold}}
steps:
  - apply:
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: web, labels: {tier: gold}}
      spec: {replicas: 2, template: {metadata: {labels: {app: web}}}}
  - apply: &web
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: web, labels: {tier: gold}}
      spec: {replicas: 3, template: {metadata: {labels: {app: web}}}}
    expect: [{rule: missing-budget, level: deny}]
  - apply:
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: web}
      spec: {replicas: 3, template: {metadata: {labels: {app: web}}}}
  # Coming into scope is an edit too.
  - apply: *web
    expect: [{rule: missing-budget, level: deny}]
  - apply:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: web}
      spec: {minAvailable: 0, selector: {matchLabels: {app: web}}, unhealthyPodEvictionPolicy: AlwaysAllow}
  # A blocked drain matters for any workload.
  - apply:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: web}
      spec: {minAvailable: 3, selector: {matchLabels: {app: web}}, unhealthyPodEvictionPolicy: AlwaysAllow}
    expect: [{rule: blocks-drain, level: warn}]
