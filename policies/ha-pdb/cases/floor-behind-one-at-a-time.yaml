title: The floor is looked up when it decides whether a workload is left unprotected
policy: ha-pdb
define:
  - &Deployment {apiVersion: apps/v1, kind: Deployment, metadata: {name: web}}
  - &Budget {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: web}}
  - &HPA {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: web}}
  - &pods {template: {metadata: {labels: {app: web}}}}
  - &covers {selector: {matchLabels: {app: web}}, unhealthyPodEvictionPolicy: AlwaysAllow}
  - &target {apiVersion: apps/v1, kind: Deployment, name: web}
cluster:
  - {<<: *Deployment, spec: {<<: *pods, replicas: 1}}
  - {<<: *HPA, spec: {minReplicas: 2, scaleTargetRef: *target}}
  - {<<: *Budget, spec: {<<: *covers, maxUnavailable: 1}}
steps:
  - patch: {<<: *Budget, spec: {selector: {matchLabels: {app: other}}}}
    expect: [{rule: missing-budget, level: warn}]
