title: A label set at run time cannot be seen, so the operator only gets a warning
policy: ha-pdb
steps:
  - apply:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata:
        name: pg
        ownerReferences: [{apiVersion: acid.zalan.do/v1, kind: postgresql, name: pg, controller: true}]
      spec:
        minAvailable: 1
        selector: {matchLabels: {app: pg, role: primary}}
        unhealthyPodEvictionPolicy: AlwaysAllow
  - apply:
      apiVersion: apps/v1
      kind: StatefulSet
      metadata:
        name: pg
        ownerReferences: [{apiVersion: acid.zalan.do/v1, kind: postgresql, name: pg, controller: true}]
      spec: {replicas: 2, template: {metadata: {labels: {app: pg}}}}
    expect: [{rule: missing-budget, level: warn, says: [no label role, postgresql pg]}]
  - check: {}
    expect: [{rule: missing-budget, level: deny, name: pg}]
