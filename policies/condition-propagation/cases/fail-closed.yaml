title: A failed look-up denies only the write that comes to depend on it
policy: condition-propagation
settings:
  onLookupError: deny
  resources:
    - kind: db.example.com/Database
      states: [{name: ready, type: Ready, status: "True"}]
      related:
        apiVersions: [db.example.com/v1]
        kind: Volume
        namespace: "{metadata.namespace}"
        name: "{spec.volume}"
        states: [{name: failed, type: Healthy, status: "False"}]
      invariants: [{id: ready-on-failed-volume, when: ready, forbid: failed}]
define:
  - &Database {apiVersion: db.example.com/v1, kind: Database, metadata: {name: orders}}
cluster:
  - {<<: *Database, spec: {volume: orders.data}}
  - {apiVersion: db.example.com/v1, kind: Volume, metadata: {name: orders-data}, status: {conditions: [{type: Healthy, status: "False"}]}}
steps:
  - status: &ready {<<: *Database, status: {conditions: [{type: Ready, status: "True"}]}}
    lookups: &broken {fail: not-granted}
    expect: [{rule: lookup-failed, level: deny}]
  # The name keeps its dot, so there is no such Volume.
  - status: *ready
  - status: {<<: *Database, status: {conditions: [{type: Ready, status: "True", reason: Still}]}}
    lookups: *broken
    expect: [{rule: lookup-failed, level: warn}]
