title: A new resource's transitions are checked from settings alone
policy: deletion-conditions
settings:
  resources:
    - kind: db.example.com/Database
      states:
        - {name: serving, type: Provisioned, status: "True"}
        - {name: backing-up, type: Provisioned, status: "False", reasons: BackingUp}
        - {name: dropped, type: Provisioned, status: "False", reasons: Dropped}
      transitions:
        - id: database-revived
          edges:
            - {from: serving, to: [backing-up, dropped]}
            - {from: backing-up, to: dropped}
define:
  - &it {apiVersion: db.example.com/v1, kind: Database, metadata: {name: orders}}
cluster:
  - <<: *it
    metadata:
      name: orders
      finalizers: [db.example.com/cleanup]
      deletionTimestamp: 2025-12-31T23:45:00Z
    status: {conditions: [{type: Provisioned, status: "True"}]}
steps:
  - status: {<<: *it, status: {conditions: [{type: Provisioned, status: "False", reason: BackingUp}]}}
  - status: {<<: *it, status: {conditions: [{type: Provisioned, status: "True"}]}}
    expect:
      - {rule: database-revived, level: deny, says: ["Provisioned=False/BackingUp"]}
  - status: {<<: *it, status: {conditions: [{type: Provisioned, status: "False", reason: Dropped}]}}
  - status: {<<: *it, status: {conditions: [{type: Provisioned, status: "False", reason: BackingUp}]}}
    expect:
      - {rule: database-revived, level: deny}
