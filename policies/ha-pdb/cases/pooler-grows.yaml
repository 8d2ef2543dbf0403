title: A Pooler that grows to three needs a budget
policy: ha-pdb
settings: {workloadKinds: [{apiVersion: postgresql.cnpg.io/v1, kind: Pooler}]}
cluster:
  - {apiVersion: postgresql.cnpg.io/v1, kind: Pooler, metadata: {name: db, namespace: shop}, spec: {instances: 1}}
steps:
  - update: {apiVersion: postgresql.cnpg.io/v1, kind: Pooler, metadata: {name: db, namespace: shop}, spec: {instances: 3}}
    expect: [{rule: missing-budget, level: deny}]
