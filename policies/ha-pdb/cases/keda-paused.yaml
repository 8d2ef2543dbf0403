title: A paused ScaledObject holds its workload at the paused size, whatever its floor
policy: ha-pdb
define:
  - &scaler {apiVersion: keda.sh/v1alpha1, kind: ScaledObject}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: shop}
    spec: {replicas: 3, template: &pods {metadata: {labels: {app: shop}}}}
  - &budget
    apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: shop}
    spec: {minAvailable: 2, unhealthyPodEvictionPolicy: AlwaysAllow, selector: {matchLabels: {app: shop}}}
steps:
  - apply: {<<: *scaler, metadata: {name: shop, annotations: {autoscaling.keda.sh/paused-replicas: "2"}}, spec: {scaleTargetRef: {name: shop}, minReplicaCount: 4}}
  - check: {}
    expect: [{rule: blocks-drain, level: deny, says: 2 pods of Deployment shop at the paused size of ScaledObject shop}]
  - apply: {<<: *scaler, metadata: {name: shop, annotations: {autoscaling.keda.sh/paused-replicas: "3"}}, spec: {scaleTargetRef: {name: shop}, minReplicaCount: 1}}
  - check: {}
  - apply: {<<: *scaler, metadata: {name: shop, annotations: {autoscaling.keda.sh/paused-replicas: "0"}}, spec: {scaleTargetRef: {name: shop}, minReplicaCount: 1}}
  - check: {}
  - apply: {<<: *scaler, metadata: {name: shop, annotations: {autoscaling.keda.sh/paused-replicas: "1"}}, spec: {scaleTargetRef: {name: shop}, minReplicaCount: 4}}
  - {check: {}, expect: [{rule: pins-single-replica, level: warn}]}
  # Paused at no size, it leaves the three replicas.
  - apply: {<<: *scaler, metadata: {name: shop, annotations: {autoscaling.keda.sh/paused: "true"}}, spec: {scaleTargetRef: {name: shop}, minReplicaCount: 1}}
  - check: {}
  - apply: {<<: *scaler, metadata: {name: shop, annotations: {autoscaling.keda.sh/paused: "false"}}, spec: {scaleTargetRef: {name: shop}, minReplicaCount: 1}}
  - {check: {}, expect: [{rule: blocks-drain, level: deny, says: floor}]}
  - apply: {<<: *scaler, metadata: {name: shop, annotations: {autoscaling.keda.sh/paused-replicas: two}}, spec: {scaleTargetRef: {name: shop}, minReplicaCount: 4}}
  - {check: {}, expect: [{rule: malformed-field, level: deny, says: paused-replicas}]}
