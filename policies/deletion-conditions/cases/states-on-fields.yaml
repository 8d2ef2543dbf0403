title: A machine may move between the values of a field
policy: deletion-conditions
settings:
  resources:
    - kind: db.example.com/Database
      states: [{name: one, field: status.step, equals: 1}, {name: two, field: status.step, equals: 2}]
      transitions: [{id: steps, order: [one, two]}]
define:
  - &Database {apiVersion: db.example.com/v1, kind: Database, metadata: {name: orders}}
cluster:
  - {<<: *Database, metadata: {name: orders, finalizers: [a.test/f], deletionTimestamp: 2025-12-31T23:59:00Z}, status: {step: 1}}
steps:
  - status: {<<: *Database, status: {step: 2}}
  - status: {<<: *Database, status: {step: 1}}
    expect: [{rule: steps, level: deny, says: from status.step=2 to status.step=1}]
  - status: {<<: *Database, status: {step: two}}
    expect: [{rule: malformed-conditions, level: warn}]
