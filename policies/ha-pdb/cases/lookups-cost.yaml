title: A kind is read only when the verdict depends on it
policy: ha-pdb
cluster:
  - apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: web}
    spec: {maxUnavailable: 1, selector: {matchLabels: {app: web}}, unhealthyPodEvictionPolicy: AlwaysAllow}
steps:
  - apply:
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: web}
      spec: {replicas: 2, template: {metadata: {labels: {app: web}}}}
    lookups: {atMost: 1}
  - apply: &web
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: web}
      spec: {replicas: 5, template: {metadata: {labels: {app: web}}}}
    lookups: {atMost: 1}
  - patch:
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: web}
      spec: {paused: true}
    lookups: {atMost: 1}
  - scale:
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: web}
      spec: {replicas: 3}
    lookups: {atMost: 2}
  - scale:
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: web}
      spec: {replicas: 3}
    lookups: {atMost: 0}
  - apply:
      apiVersion: autoscaling/v2
      kind: HorizontalPodAutoscaler
      metadata: {name: web}
      spec: {minReplicas: 2, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}}
    lookups: {atMost: 2}
  - patch:
      apiVersion: autoscaling/v2
      kind: HorizontalPodAutoscaler
      metadata: {name: web}
      spec: {maxReplicas: 9}
    lookups: {atMost: 0}
  - apply:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: web}
      spec: {minAvailable: 1, selector: {matchLabels: {app: web}}, unhealthyPodEvictionPolicy: AlwaysAllow}
    lookups: {atMost: 4}
  - patch:
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: web}
      spec: {paused: false}
    lookups: {atMost: 1}
  - apply: *web
    lookups: {atMost: 4}
  - apply:
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: solo}
      spec: {replicas: 1, template: {metadata: {labels: {app: solo}}}}
    lookups: {atMost: 2}
  - patch:
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: solo}
      spec: {paused: true}
    lookups: {atMost: 0}
  - apply:
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: cart}
      spec: {replicas: 3, template: {metadata: {labels: {app: cart}}}}
    lookups: {atMost: 4}
    expect: [{rule: missing-budget, level: deny}]
