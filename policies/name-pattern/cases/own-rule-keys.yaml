title: A rule of your own can check a map's keys, test a list and compare two fields
policy: name-pattern
settings:
  rules:
    - id: queue-name
      kinds: [example.com/Broker]
      when:
        - {field: spec.features, in: [queues]}
        - {field: spec.team, differentFrom: namespace}
      field: spec.queues
      keys: true
      maxLength: 4
define:
  - &Broker {apiVersion: example.com/v1, kind: Broker}
  - &spec {features: [topics, queues], team: shop, queues: {fits: {}, toolong: {}}}
steps:
  - create: {<<: *Broker, metadata: {name: a}, spec: *spec}
    expect: [{rule: queue-name, level: deny, says: ['"toolong"', Change that key of spec.queues]}]
  - create: {<<: *Broker, metadata: {name: b}, spec: {<<: *spec, features: [topics]}}
  - create: {<<: *Broker, metadata: {name: c}, spec: {<<: *spec, team: default}}
