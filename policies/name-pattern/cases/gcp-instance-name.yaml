title: A GCPMachine's name is a DNS label that starts with a letter
policy: name-pattern
define:
  - &GCPMachine {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: GCPMachine}
steps:
  - create:
      <<: *GCPMachine
      metadata: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabc}
  - create:
      <<: *GCPMachine
      metadata: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcd}
    expect: [{rule: gcp-instance-name, level: deny, says: "1 over the limit"}]
  - create: {<<: *GCPMachine, metadata: {name: "7a"}}
    expect: [{rule: gcp-instance-name, level: deny}]
  - create: {<<: *GCPMachine, metadata: {name: a.b}}
    expect: [{rule: gcp-instance-name, level: deny}]
