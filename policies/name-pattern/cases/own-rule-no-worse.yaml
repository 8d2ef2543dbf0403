title: A derived name may keep its flaw, but not gain another
policy: name-pattern
settings:
  rules:
    - {id: zoned, kinds: [example.com/Thing], template: "{name}-{spec.zone}", characters: a-z-}
define:
  - &Thing {apiVersion: example.com/v1, kind: Thing, metadata: {name: a}}
cluster:
  - {<<: *Thing, spec: {zone: a.b}}
steps:
  - patch: {<<: *Thing, spec: {zone: c.d}}
    expect: [{rule: zoned, level: warn}]
  - patch: {<<: *Thing, spec: {zone: c_d}}
    expect: [{rule: zoned, level: deny}]
