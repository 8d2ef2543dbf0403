title: An operator's own budget counts, and its object is the thing to change
policy: ha-pdb
define:
  - &Postgres {apiVersion: postgresql.cnpg.io/v1, kind: Cluster, metadata: {name: orders}}
  - &Dragonfly {apiVersion: dragonflydb.io/v1alpha1, kind: Dragonfly, metadata: {name: cache}}
steps:
  - apply: {<<: *Postgres, spec: {instances: 1}}
  - check: {}
    expect: [{rule: pins-single-replica, level: warn, says: set spec.instances to 2 or more.}]
  - apply: {<<: *Postgres, spec: {instances: 1, enablePDB: false}}
  - check: {}
  - apply: {<<: *Postgres, spec: {instances: 2, enablePDB: false}}
  - check: {}
    expect: [{rule: missing-budget, level: deny}]
  - apply: {<<: *Postgres, spec: {instances: 2}}
  - apply: {<<: *Dragonfly, spec: {replicas: 2}}
  - check: {}
  - apply: {<<: *Dragonfly, spec: {replicas: 2, pdb: {minAvailable: 2}}}
  - apply:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: mine}
      spec: {maxUnavailable: 1, unhealthyPodEvictionPolicy: AlwaysAllow, selector: {matchLabels: {cnpg.io/cluster: orders}}}
  - check: {}
    expect:
      - {rule: blocks-drain, level: deny, name: cache, says: set spec.pdb to}
      - {rule: overlapping-budgets, level: deny, name: orders}
