title: A refusal advises waiting only where that opens the gate
policy: finalizer-guard
settings:
  resources:
    - kind: db.example.com/Database
      gates: [{id: leak, finalizer: db.example.com/c, alternatives: [{users: ctl}, {annotation: example.com/approved, minAge: 1h}]}]
define: [&it {apiVersion: db.example.com/v1, kind: Database, metadata: {name: a}}]
cluster: [{<<: *it, metadata: {name: a, finalizers: [db.example.com/c], deletionTimestamp: 2025-12-31T23:45:00Z}}]
steps:
  - patch: {<<: *it, metadata: {name: a, finalizers: null}}
    user: op
    expect: [{rule: leak, level: deny, says: Leave it to its controller}]
  - patch: {<<: *it, metadata: {name: a, annotations: {example.com/approved: ""}}}
  - patch: {<<: *it, metadata: {name: a, finalizers: null}}
    user: op
    expect: [{rule: leak, level: deny, says: Wait 45m more}]
