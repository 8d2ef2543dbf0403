title: A new image, new labels and a new status have nothing to find
policy: ha-pdb
tags: [no-webhook]
define:
  - &web {apiVersion: apps/v1, kind: Deployment, metadata: {name: web}}
  - &budget {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: web}}
  - &hpa {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: web}}
cluster:
  - <<: *web
    spec:
      replicas: 2
      template: {metadata: {labels: {app: web}}, spec: {containers: [{name: web, image: "web:1"}]}}
  - <<: *budget
    spec: {maxUnavailable: 1, unhealthyPodEvictionPolicy: AlwaysAllow, selector: {matchLabels: {app: web}}}
  - <<: *hpa
    spec: {minReplicas: 2, maxReplicas: 4, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}}
steps:
  - patch: {<<: *web, spec: {template: {spec: {containers: [{name: web, image: "web:2"}]}}}}
  - patch: {<<: *web, spec: {template: {metadata: {annotations: {restartedAt: noon}}}}}
  - patch: {<<: *web, metadata: {name: web, labels: {version: "2"}}}
  - status: {<<: *web, status: {readyReplicas: 2}}
  - scale: {<<: *web, spec: {replicas: 2}}
  - patch: {<<: *budget, metadata: {name: web, labels: {version: "2"}}}
  - patch: {<<: *hpa, spec: {maxReplicas: 8}}
