title: An operator that nobody has listed is warned, and the end state is still reported
policy: ha-pdb
define:
  - &web
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec: {replicas: 2, template: {metadata: {labels: {app: web}}}}
  - &frozen
    apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: frozen}
    spec: {maxUnavailable: 0, unhealthyPodEvictionPolicy: AlwaysAllow, selector: {matchLabels: {app: db}}}
steps:
  - {create: *web, user: "system:serviceaccount:acme:operator", fieldManager: helm-operator, expect: [{rule: missing-budget, level: warn}]}
  - {create: *frozen, user: "system:open-cluster-management:agent", expect: [{rule: blocks-drain, level: warn}]}
  - {audit: *web, expect: [{rule: missing-budget, level: deny}]}
