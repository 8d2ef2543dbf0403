title: An empty string gives way to the next choice, and each path has its own value
policy: name-pattern
settings:
  rules:
    - {id: joined, kinds: [example.com/Thing], field: "spec.items[].name", template: "{spec.first|spec.second}-{spec.third}-{value}", maxLength: 5}
define:
  - &Thing {apiVersion: example.com/v1, kind: Thing, metadata: {name: a}}
steps:
  - create: {<<: *Thing, spec: {first: "", second: b, third: cc, items: [{name: x}]}}
    expect: [{rule: joined, level: deny, says: '"b-cc-x"'}]
