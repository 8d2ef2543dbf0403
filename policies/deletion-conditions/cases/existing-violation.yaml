title: An invariant denies only what is new, so finalizers still go, unlike kyverno#8815
policy: deletion-conditions
settings:
  resources:
    - kind: db.example.com/Database
      states:
        - {name: ready, type: Ready, status: "True"}
        - {name: backed-up, type: Backup, status: "True"}
        - {name: gold, field: spec.tier, equals: gold}
      invariants:
        - {id: ready-without-backup, when: [ready, gold], require: backed-up}
define:
  - &it {apiVersion: db.example.com/v1, kind: Database, metadata: {name: orders}}
cluster:
  - <<: *it
    metadata:
      name: sound
      finalizers: [db.example.com/cleanup]
    spec: {tier: gold}
    status: {conditions: [{type: Ready, status: "False", reason: Starting}]}
  - <<: *it
    metadata:
      name: scratch
      finalizers: [db.example.com/cleanup]
    spec: {tier: scratch}
    status: {conditions: [{type: Ready, status: "False", reason: Starting}]}
  - <<: *it
    metadata:
      name: broken
      finalizers: [db.example.com/cleanup]
      deletionTimestamp: 2025-12-31T23:45:00Z
    spec: {tier: gold}
    status: {conditions: [{type: Ready, status: "True"}, {type: Backup, status: "False", reason: Failed}]}
steps:
  - status: {<<: *it, metadata: {name: sound}, status: {conditions: [{type: Ready, status: "True"}, {type: Backup, status: "False", reason: Failed}]}}
    expect:
      - {rule: ready-without-backup, level: deny, says: ["Ready=True", "Backup=False/Failed"]}
  - status: {<<: *it, metadata: {name: sound}, status: {conditions: [{type: Ready, status: "True"}, {type: Backup, status: "True"}]}}
  - status: {<<: *it, metadata: {name: scratch}, status: {conditions: [{type: Ready, status: "True"}, {type: Backup, status: "False", reason: Failed}]}}
  - check: {}
    expect:
      - {rule: ready-without-backup, level: deny, name: broken, says: ["Ready=True", "Backup=False/Failed"]}
  - patch: {<<: *it, metadata: {name: broken, finalizers: null}}
    user: system:serviceaccount:tools:janitor
    expect:
      - {rule: ready-without-backup, level: warn, says: ["Ready=True", "Backup=False/Failed"]}
