title: A kind with no description can be stuck too, and is otherwise left alone
policy: deletion-conditions
define:
  - &it {apiVersion: db.example.com/v1, kind: Database, metadata: {name: orders}}
cluster:
  - <<: *it
    metadata:
      name: orders
      finalizers: [db.example.com/cleanup]
      deletionTimestamp: 2025-12-31T20:00:00Z
    status: {conditions: [{type: Synced, status: "True"}, {type: Ready, status: "False", reason: BackupRunning}]}
steps:
  - check: {}
    expect:
      - {rule: stuck-deletion, level: deny, says: ["db.example.com/cleanup", "Ready=False/BackupRunning"]}
  - status: {<<: *it, status: {conditions: [{type: Ready, status: "Maybe"}, {type: Ready, status: "True"}]}}
