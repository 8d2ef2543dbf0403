title: An integer maxUnavailable is judged at the autoscaler's floor
policy: ha-pdb
define:
  - &Deployment {apiVersion: apps/v1, kind: Deployment, metadata: {name: web}}
  - &Budget {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: web}}
  - &HPA {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: web}}
  - &pods {template: {metadata: {labels: {app: web}}}}
  - &covers {selector: {matchLabels: {app: web}}, unhealthyPodEvictionPolicy: AlwaysAllow}
  - &target {apiVersion: apps/v1, kind: Deployment, name: web}
cluster:
  - {<<: *Deployment, spec: {<<: *pods, replicas: 4}}
  - {<<: *HPA, spec: {minReplicas: 2, scaleTargetRef: *target}}
  - {<<: *Budget, spec: {<<: *covers, maxUnavailable: 2}}
steps:
  - patch: {<<: *Deployment, spec: {replicas: 5}}
    expect: [{rule: budget-too-loose, level: warn}]
