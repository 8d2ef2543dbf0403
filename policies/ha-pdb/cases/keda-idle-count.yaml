title: KEDA's idle count is a floor, unless it is zero
policy: ha-pdb
define:
  - &Deployment {apiVersion: apps/v1, kind: Deployment, metadata: {name: web}}
  - &Budget {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: web}}
  - &pods {template: {metadata: {labels: {app: web}}}}
  - &covers {selector: {matchLabels: {app: web}}, unhealthyPodEvictionPolicy: AlwaysAllow}
cluster:
  - {<<: *Deployment, spec: {<<: *pods, replicas: 3}}
  - {<<: *Budget, spec: {<<: *covers, minAvailable: 2}}
  - &keda {apiVersion: keda.sh/v1alpha1, kind: ScaledObject, metadata: {name: web}, spec: {minReplicaCount: 3, idleReplicaCount: 0, scaleTargetRef: {name: web}}}
steps:
  - check: {}
  - patch: {<<: *keda, spec: {idleReplicaCount: 1}}
  - check: {}
    expect: [{rule: blocks-drain, level: deny}]
