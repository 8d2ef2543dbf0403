title: A condition tests the whole name, and only a template gets the shortened one
policy: name-pattern
settings:
  rules:
    - id: host-name
      kinds: [example.test/Host]
      when: [{field: metadata.name, in: ["*-prod"]}]
      template: "{name}"
      shortenName: {over: 8, keepFirst: 8}
      characters: a-z-
define:
  - &Host {apiVersion: example.test/v1, kind: Host}
steps:
  - create: {<<: *Host, metadata: {name: web.front-prod}}
    expect: [{rule: host-name, level: deny, says: '"web.fron"'}]
  - create: {<<: *Host, metadata: {name: a.b-prod-copy}}
  - create: {<<: *Host, metadata: {name: frontend.b-prod}}
