# kubernetes/kubernetes#64023
title: A StatefulSet's name leaves room for its pods' revision label
policy: name-pattern
define:
  - &StatefulSet {apiVersion: apps/v1, kind: StatefulSet}
steps:
  - create:
      <<: *StatefulSet
      metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}
  - create:
      <<: *StatefulSet
      metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}
    expect: [{rule: statefulset-name, level: deny, says: "1 over"}]
  - create:
      <<: *StatefulSet
      metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}
    expect:
      - rule: statefulset-name
        level: deny
        says:
          - "5 over"
          - 'Name it "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa"'
