title: ROSA names start with a letter, and have 54 or 15 characters at most
policy: name-pattern
# This rule has cases of its own.
settings: {levels: {rosa-session-name: off}}
define:
  - &ROSAControlPlane {apiVersion: controlplane.cluster.x-k8s.io/v1beta2, kind: ROSAControlPlane}
  - &ROSAMachinePool {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: ROSAMachinePool}
steps:
  - create:
      <<: *ROSAControlPlane
      metadata: {name: fits1}
      spec: {rosaClusterName: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcd}
  - create:
      <<: *ROSAControlPlane
      metadata: {name: over1}
      spec: {rosaClusterName: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcde}
    expect: [{rule: rosa-cluster-name, level: deny, says: "1 over the limit"}]
  - create:
      <<: *ROSAControlPlane
      metadata: {name: fits2}
      spec: {domainPrefix: abcdefghijabcde}
  - create:
      <<: *ROSAControlPlane
      metadata: {name: over2}
      spec: {domainPrefix: abcdefghijabcdef}
    expect: [{rule: rosa-domain-prefix, level: deny, says: "1 over the limit"}]
  - create: {<<: *ROSAMachinePool, metadata: {name: fits3}, spec: {nodePoolName: abcdefghijabcde}}
  - create:
      <<: *ROSAMachinePool
      metadata: {name: over3}
      spec: {nodePoolName: abcdefghijabcdef}
    expect: [{rule: rosa-node-pool-name, level: deny, says: "1 over the limit"}]
  - create: {<<: *ROSAControlPlane, metadata: {name: bad}, spec: {rosaClusterName: "7up"}}
    expect: [{rule: rosa-cluster-name, level: deny}]
