title: A failed look-up does not deny for a rule that only holds in the end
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
      invariants: [{id: ready-on-failed-volume, when: ready, forbid: failed, eventual: true}]
define:
  - &Database {apiVersion: db.example.com/v1, kind: Database, metadata: {name: orders}}
cluster:
  - {<<: *Database, spec: {volume: orders-data}}
steps:
  - status: {<<: *Database, status: {conditions: [{type: Ready, status: "True"}]}}
    lookups: {fail: not-granted}
    expect: [{rule: lookup-failed, level: warn}]
