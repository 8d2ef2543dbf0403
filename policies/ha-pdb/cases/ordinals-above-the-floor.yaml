title: A budget for the pods above an autoscaler's floor is not missing
policy: ha-pdb
define:
  - &Deployment {apiVersion: apps/v1, kind: Deployment, metadata: {name: web}}
  - &Budget {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: web}}
  - &pods {template: {metadata: {labels: {app: web}}}}
  - &covers {selector: {matchLabels: {app: web}}, unhealthyPodEvictionPolicy: AlwaysAllow}
cluster:
  - {<<: *Deployment, kind: StatefulSet, spec: {<<: *pods, replicas: 3}}
  - apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata: {name: web}
    spec: {minReplicas: 1, scaleTargetRef: {apiVersion: apps/v1, kind: StatefulSet, name: web}}
  - <<: *Budget
    spec: {<<: *covers, minAvailable: 1, selector: {matchExpressions: [{key: apps.kubernetes.io/pod-index, operator: NotIn, values: ["0"]}]}}
steps:
  - check: {}
