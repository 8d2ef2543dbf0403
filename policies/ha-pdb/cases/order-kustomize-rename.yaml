title: In kustomize's order an autoscaler comes last, and a budget is renamed and removed
policy: ha-pdb
define:
  - &Deployment {apiVersion: apps/v1, kind: Deployment, metadata: {name: web}}
  - &Budget {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: web}}
  - &pods {template: {metadata: {labels: {app: web}}}}
  - &covers {selector: {matchLabels: {app: web}}, unhealthyPodEvictionPolicy: AlwaysAllow}
steps:
  - create: {<<: *Deployment, spec: *pods}
  - create: {<<: *Budget, spec: {<<: *covers, maxUnavailable: 1}}
  - create: &hpa
      apiVersion: autoscaling/v2
      kind: HorizontalPodAutoscaler
      metadata: {name: web}
      spec: {minReplicas: 2, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}}
  - create: &renamed {<<: *Budget, metadata: {name: web-pdb}, spec: {<<: *covers, maxUnavailable: 1}}
    expect: [{rule: overlapping-budgets, level: warn}]
  - delete: *Budget
  - check: {}
  - delete: *Deployment
  - delete: *renamed
  - delete: *hpa
