title: A budget for some ordinals is judged at the floor, from either side
policy: ha-pdb
define:
  - &Deployment {apiVersion: apps/v1, kind: Deployment, metadata: {name: web}}
  - &Budget {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: web}}
  - &HPA {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: web}}
  - &pods {template: {metadata: {labels: {app: web}}}}
  - &covers {selector: {matchLabels: {app: web}}, unhealthyPodEvictionPolicy: AlwaysAllow}
  - &target {apiVersion: apps/v1, kind: Deployment, name: web}
cluster:
  - &db {<<: *Deployment, kind: StatefulSet, spec: {<<: *pods, replicas: 3}}
  - {<<: *HPA, spec: {minReplicas: 2, scaleTargetRef: {<<: *target, kind: StatefulSet}}}
steps:
  # At the floor it selects both pods, and so allows one eviction.
  - create:
      <<: *Budget
      spec: {<<: *covers, maxUnavailable: 1, selector: {matchExpressions: [{key: apps.kubernetes.io/pod-index, operator: In, values: ["0", "1"]}]}}
  - patch: {<<: *db, spec: {replicas: 4}}
