title: deployTools replaces the list, and a rule named as deny refuses everyone
policy: ha-pdb
settings: {deployTools: ["fleet*"], levels: {blocks-drain: deny}}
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
  - {create: *frozen, user: "system:serviceaccount:acme:operator", expect: [{rule: blocks-drain, level: deny}]}
  - {create: *web, user: "system:serviceaccount:ci:pipeline", fieldManager: fleetagent, expect: [{rule: missing-budget, level: deny}]}
  - {create: *web, user: "system:serviceaccount:ci:pipeline", fieldManager: helm, expect: [{rule: missing-budget, level: warn}]}
