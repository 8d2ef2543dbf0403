title: The lowest floor counts, among the autoscalers that drive the workload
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
  - {<<: *Budget, spec: {<<: *covers, minAvailable: 2}}
  - {<<: *HPA, metadata: {name: a}, spec: {minReplicas: 3, scaleTargetRef: *target}}
  - {<<: *HPA, metadata: {name: c}, spec: {minReplicas: 3, scaleTargetRef: *target}}
steps:
  - create: {<<: *HPA, metadata: {name: foreign}, spec: {minReplicas: 1, scaleTargetRef: {<<: *target, apiVersion: example.com/v1}}}
  - check: {}
  - create: {<<: *HPA, metadata: {name: b}, spec: {minReplicas: 2, scaleTargetRef: *target}}
    expect: [{rule: blocks-drain, level: warn}]
  - check: {}
    expect: [{rule: blocks-drain, level: deny, says: covers 2 pods}]
