title: Only the last budget of a highly available workload is missed
policy: ha-pdb
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec: {replicas: 2, template: {metadata: {labels: {app: web}}}}
  - apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: web}
    spec: {minAvailable: 1, selector: {matchLabels: {app: web}}, unhealthyPodEvictionPolicy: AlwaysAllow}
  - apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: spare}
    spec: {minAvailable: 1, selector: {matchLabels: {app: web}}, unhealthyPodEvictionPolicy: AlwaysAllow}
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: solo}
    spec: {replicas: 1, template: {metadata: {labels: {app: solo}}}}
  - apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: solo}
    spec: {maxUnavailable: 1, selector: {matchLabels: {app: solo}}, unhealthyPodEvictionPolicy: AlwaysAllow}
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: auto}
    spec: {replicas: 1, template: {metadata: {labels: {app: auto}}}}
  - apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata: {name: auto}
    spec: {minReplicas: 2, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: auto}}
  - apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: auto}
    spec: {maxUnavailable: 1, selector: {matchLabels: {app: auto}}, unhealthyPodEvictionPolicy: AlwaysAllow}
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: going, deletionTimestamp: "2025-12-31T23:00:00Z", finalizers: [example.test/hold]}
    spec: {replicas: 2, template: {metadata: {labels: {app: going}}}}
  - apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: going}
    spec: {maxUnavailable: 1, selector: {matchLabels: {app: going}}, unhealthyPodEvictionPolicy: AlwaysAllow}
steps:
  - delete: {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: spare}}
  - delete: {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: web}}
    expect: [{rule: budget-removed, level: warn, says: Deployment web}]
  - delete: {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: solo}}
  - delete: {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: auto}}
    expect: [{rule: budget-removed, level: warn}]
  - delete: {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: going}}
