title: A new resource is held to its volume from settings alone
policy: condition-propagation
settings:
  resources:
    - kind: db.example.com/Database
      states:
        - {name: ready, type: Ready, status: "True"}
      related:
        apiVersions: db.example.com/v1
        kind: Volume
        namespace: "{metadata.namespace}"
        name: "{spec.volume}"
        states:
          - {name: volume-failed, type: Healthy, status: "False"}
      invariants:
        - {id: ready-on-failed-volume, when: ready, forbid: volume-failed}
define:
  - &it {apiVersion: db.example.com/v1, kind: Database, metadata: {name: orders}}
cluster:
  - <<: *it
    metadata:
      name: orders
      finalizers: [db.example.com/cleanup]
    spec: {volume: orders-data}
    status: {conditions: [{type: Ready, status: "False", reason: Starting}]}
  - {apiVersion: db.example.com/v1, kind: Volume, metadata: {name: orders-data}, status: {conditions: [{type: Healthy, status: "False", reason: DiskFull}]}}
steps:
  - status: {<<: *it, status: {conditions: [{type: Ready, status: "True"}]}}
    expect:
      - {rule: ready-on-failed-volume, level: deny, says: ["DiskFull"]}
  - status: {apiVersion: db.example.com/v1, kind: Volume, metadata: {name: orders-data}, status: {conditions: [{type: Healthy, status: "True"}]}}
  - status: {<<: *it, status: {conditions: [{type: Ready, status: "True"}]}}
