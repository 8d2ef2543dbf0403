title: An exemption settles a label set at run time
policy: ha-pdb
settings:
  exempt: [{rules: [missing-budget], names: [pg]}]
cluster:
  - apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata:
      name: pg
      ownerReferences: [{apiVersion: acid.zalan.do/v1, kind: postgresql, name: pg, controller: true}]
    spec:
      minAvailable: 1
      selector: {matchLabels: {app: pg, role: primary}}
      unhealthyPodEvictionPolicy: AlwaysAllow
  - &pg
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: pg}
    spec: {replicas: 2, template: {metadata: {labels: {app: pg}}}}
steps:
  - check: {}
  - audit: *pg
