title: A new resource's finalizer is guarded from settings alone
policy: finalizer-guard
settings:
  resources:
    - kind: db.example.com/Database
      states:
        - {name: dropped, type: Provisioned, status: "False", reasons: Dropped}
      gates:
        - id: database-leak
          finalizer: db.example.com/cleanup
          leaks: the cloud database and its snapshots
          alternatives:
            - users: system:serviceaccount:db-system:db-operator
            - require: dropped
            - {groups: dba, minAge: 1h, verdict: warn}
define:
  - &it {apiVersion: db.example.com/v1, kind: Database, metadata: {name: orders}}
cluster:
  - <<: *it
    metadata:
      name: orders
      finalizers: [db.example.com/cleanup]
      deletionTimestamp: 2025-12-31T23:45:00Z
    status: {conditions: [{type: Provisioned, status: "False", reason: BackingUp}]}
steps:
  - patch: {<<: *it, metadata: {name: orders, finalizers: null}}
    user: alice@example.com
    expect:
      - {rule: database-leak, level: deny, says: ["the cloud database", "Provisioned=False/BackingUp"]}
  - patch: {<<: *it, metadata: {name: orders, finalizers: null}}
    user: alice@example.com
    groups: [dba]
    expect:
      - {rule: database-leak, level: deny, says: ["45m"]}
  - patch: {<<: *it, metadata: {name: orders, finalizers: null}}
    user: alice@example.com
    groups: [dba]
    now: 2026-01-01T00:45:00Z
    dryRun: true
    expect:
      - {rule: database-leak, level: warn}
  - patch: {<<: *it, metadata: {name: orders, finalizers: null}}
    user: system:serviceaccount:db-system:db-operator
    dryRun: true
  - status: {<<: *it, status: {conditions: [{type: Provisioned, status: "False", reason: Dropped}]}}
  - patch: {<<: *it, metadata: {name: orders, finalizers: null}}
    user: alice@example.com
