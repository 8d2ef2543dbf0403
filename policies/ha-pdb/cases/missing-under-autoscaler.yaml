title: An autoscaler's floor makes a workload highly available
policy: ha-pdb
cluster:
  - &web
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec: {replicas: 1, template: {metadata: {labels: {app: web}}}}
steps:
  - apply:
      apiVersion: autoscaling/v2
      kind: HorizontalPodAutoscaler
      metadata: {name: web}
      spec: {minReplicas: 1, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}}
  - apply:
      apiVersion: autoscaling/v2
      kind: HorizontalPodAutoscaler
      metadata: {name: web}
      spec: {minReplicas: 2, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}}
    expect: [{rule: missing-budget, level: warn, says: at least 2 replicas under HPA web}]
  - apply:
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: web}
      spec: {replicas: 3, template: {metadata: {labels: {app: web}}}}
    expect: [{rule: missing-budget, level: warn}]
  - delete: {apiVersion: apps/v1, kind: Deployment, metadata: {name: web}}
  - apply: *web
    expect: [{rule: missing-budget, level: deny}]
  # An HPA leaves a workload at zero alone.
  - apply:
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: web}
      spec: {replicas: 0, template: {metadata: {labels: {app: web}}}}
  # It names a Deployment.
  - apply:
      apiVersion: apps/v1
      kind: StatefulSet
      metadata: {name: web}
      spec: {replicas: 1, template: {metadata: {labels: {app: web}}}}
  - check: {}
