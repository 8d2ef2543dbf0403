title: An exemption holds from whichever side a request arrives
policy: ha-pdb
settings:
  exempt: [{rules: [pins-single-replica], names: [pinned]}, {rules: [budget-removed], names: [web]}]
cluster:
  - &web
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec: {replicas: 2, template: {metadata: {labels: {app: web}}}}
  - apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: pinned}
    spec: {minAvailable: 1, selector: {matchLabels: {app: web}}, unhealthyPodEvictionPolicy: AlwaysAllow}
steps:
  - scale:
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: web}
      spec: {replicas: 1}
  - apply: *web
  - delete: {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: pinned}}
