title: A flaw in the conditions is one finding, and a state that no machine knows is another
policy: deletion-conditions
settings:
  resources:
    - kind: db.example.com/Database
      states:
        - {name: going, type: Phase, reasons: Going}
        - {name: gone, type: Phase, reasons: Gone}
        - {name: idle, type: Phase, reasons: Idle}
      transitions: [{id: phases, order: [going, gone]}]
define:
  - &Database {apiVersion: db.example.com/v1, kind: Database, metadata: {name: orders}}
  - &Thing {apiVersion: example.com/v1, kind: Thing, metadata: {name: a}}
cluster:
  - <<: *Database
    metadata: {name: orders, finalizers: [a.test/f], deletionTimestamp: 2025-12-31T23:59:00Z}
    status: {conditions: [&going {type: Phase, status: "True", reason: Going}]}
steps:
  - status: {<<: *Database, status: {conditions: [*going, *going]}}
    dryRun: true
    expect: [{rule: malformed-conditions, level: warn}]
  - status: {<<: *Database, status: {conditions: [{type: Phase, status: "True", reason: Idle}]}}
    expect: [{rule: unrecognised-state, level: warn}]
  # A kind that no resource describes is left alone.
  - create: {<<: *Thing, metadata: {name: a, deletionTimestamp: soon}}
