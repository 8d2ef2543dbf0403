title: /scale and an autoscaler find their workload by its kind
policy: ha-pdb
settings: {workloadKinds: [{apiVersion: example.com/v1, kind: Other, plural: oxen}, {apiVersion: example.com/v1, kind: Ferry, plural: ferries}]}
define:
  - &Deployment {apiVersion: apps/v1, kind: Deployment, metadata: {name: web}}
  - &Budget {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: web}}
  - &HPA {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: web}}
  - &pods {template: {metadata: {labels: {app: web}}}}
  - &covers {selector: {matchLabels: {app: web}}, unhealthyPodEvictionPolicy: AlwaysAllow}
  - &target {apiVersion: apps/v1, kind: Deployment, name: web}
  - &Ferry {apiVersion: example.com/v1, kind: Ferry, metadata: {name: a}}
cluster:
  - {<<: *Deployment, spec: {replicas: 1, template: {metadata: {labels: {app: other}}}}}
  - &db {<<: *Deployment, kind: StatefulSet, spec: {<<: *pods, replicas: 3}}
  - {<<: *Ferry, spec: {replicas: 1, template: {metadata: {labels: {app: thing}}}}}
  - {<<: *Budget, spec: {<<: *covers, minAvailable: 2}}
steps:
  - create: {<<: *HPA, spec: {minReplicas: 2, scaleTargetRef: {<<: *target, kind: StatefulSet}}}
    expect: &blocks [{rule: blocks-drain, level: warn}]
  - delete: *HPA
  - scale: {<<: *db, spec: {replicas: 2}}
    expect: *blocks
  - scale: {<<: *Ferry, spec: {replicas: 2}}
    expect: [{rule: missing-budget, level: warn, says: Ferry a}]
