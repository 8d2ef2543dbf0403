title: A generated name is judged with its five random characters
policy: name-pattern
define:
  - &GCPMachine {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: GCPMachine}
  - &StatefulSet {apiVersion: apps/v1, kind: StatefulSet}
steps:
  - create: {<<: *GCPMachine, metadata: {generateName: demo-}}
  - create:
      <<: *GCPMachine
      metadata: {generateName: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghij}
  - create: {<<: *GCPMachine, metadata: {generateName: team.one-}}
    expect: [{rule: gcp-instance-name, level: deny, says: 'Use generateName "team-one-".'}]
  - create:
      <<: *StatefulSet
      metadata: {generateName: abcdefghijabcdefghijabcdefghijabcdefghijabcdef-}
  - create:
      <<: *StatefulSet
      metadata: {generateName: abcdefghijabcdefghijabcdefghijabcdefghijabcdefg-}
    expect:
      - rule: statefulset-name
        level: deny
        says: '"abcdefghijabcdefghijabcdefghijabcdefghijabcdef-"'
