title: A ScaledObject's floor counts offline, and is at least one
policy: ha-pdb
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec: {replicas: 0, template: {metadata: {labels: {app: web}}}}
  - apiVersion: keda.sh/v1alpha1
    kind: ScaledObject
    metadata: {name: web}
    spec: {scaleTargetRef: {name: web}}
  - apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: web}
    spec: {minAvailable: 1, selector: {matchLabels: {app: web}}, unhealthyPodEvictionPolicy: AlwaysAllow}
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: queue}
    spec: {template: {metadata: {labels: {app: queue}}}}
  - apiVersion: keda.sh/v1alpha1
    kind: ScaledObject
    metadata: {name: queue}
    spec: {minReplicaCount: 2, scaleTargetRef: {name: queue}}
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: cart}
    spec: {template: {metadata: {labels: {app: cart}}}}
  - apiVersion: keda.sh/v1alpha1
    kind: ScaledObject
    metadata: {name: cart}
    spec: {minReplicaCount: 2, idleReplicaCount: 0, scaleTargetRef: {name: cart}}
  - apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: cart}
    spec: {minAvailable: 1, selector: {matchLabels: {app: cart}}, unhealthyPodEvictionPolicy: AlwaysAllow}
steps:
  - check: {}
    expect:
      - {rule: blocks-drain, level: deny, name: web, says: floor of ScaledObject web}
      - {rule: missing-budget, level: deny, name: queue}
