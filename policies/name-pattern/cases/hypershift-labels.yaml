title: An infraID and a NodePool's name have 63 characters at most
policy: name-pattern
define:
  - &HostedCluster {apiVersion: hypershift.openshift.io/v1beta1, kind: HostedCluster}
  - &NodePool {apiVersion: hypershift.openshift.io/v1beta1, kind: NodePool}
steps:
  - create:
      <<: *HostedCluster
      metadata: {name: fits1}
      spec: {infraID: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabc}
  - create:
      <<: *HostedCluster
      metadata: {name: over1}
      spec: {infraID: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcd}
    expect: [{rule: hypershift-infra-id, level: deny, says: "1 over the limit"}]
  - create:
      <<: *NodePool
      metadata: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabc}
  - create:
      <<: *NodePool
      metadata: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcd}
    expect: [{rule: hypershift-node-pool-name, level: deny, says: "1 over the limit"}]
  # The default infraID, route hosts and machine template names are all shortened.
  - create:
      <<: *HostedCluster
      metadata: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcde}
