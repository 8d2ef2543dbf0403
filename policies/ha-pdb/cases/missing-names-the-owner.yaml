title: The fix for an owned workload names its controller, at admission and in an end state
policy: ha-pdb
steps:
  - apply:
      apiVersion: apps/v1
      kind: StatefulSet
      metadata:
        name: orders
        ownerReferences:
          - {apiVersion: example.test/v1, kind: Tenant, name: shop}
          - {apiVersion: example.test/v1, kind: Queue, name: orders, controller: true}
      spec: {replicas: 3, template: {metadata: {labels: {app: orders}}}}
    expect: [{rule: missing-budget, level: warn, says: Its owner is Queue orders.}]
  - check: {}
    expect: [{rule: missing-budget, level: deny, name: orders, says: Its owner is Queue orders.}]
  - audit: {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: orders}}
    expect: [{rule: missing-budget, level: deny, says: Its owner is Queue orders.}]
