title: An autoscaler's new floor replaces its old one, beside the floors of the pool
policy: ha-pdb
define:
  - &Deployment {apiVersion: apps/v1, kind: Deployment, metadata: {name: web}}
  - &Budget {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: web}}
  - &HPA {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: web}}
  - &pods {template: {metadata: {labels: {app: web}}}}
  - &covers {selector: {matchLabels: {app: web}}, unhealthyPodEvictionPolicy: AlwaysAllow}
  - &target {apiVersion: apps/v1, kind: Deployment, name: web}
cluster:
  - {<<: *Deployment, spec: {<<: *pods, replicas: 3}}
  - {<<: *Deployment, metadata: {name: api}, spec: {<<: *pods, replicas: 3}}
  - {<<: *Budget, spec: {<<: *covers, minAvailable: 3}}
  - {<<: *HPA, spec: {minReplicas: 1, scaleTargetRef: *target}}
  - {<<: *HPA, metadata: {name: api}, spec: {minReplicas: 2, scaleTargetRef: {<<: *target, name: api}}}
steps:
  - patch: {<<: *HPA, spec: {minReplicas: 2}}
  - patch: {<<: *HPA, spec: {minReplicas: 1}}
    expect: [{rule: blocks-drain, level: warn}]
