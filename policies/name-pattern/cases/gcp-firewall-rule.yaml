title: The firewall rules leave a Cluster's name 44 characters, where the provider makes them
policy: name-pattern
define:
  - &GCPCluster {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: GCPCluster}
steps:
  - create:
      <<: *GCPCluster
      metadata: {name: fits1, labels: {cluster.x-k8s.io/cluster-name: abcdefghijabcdefghijabcdefghijabcdefghijabcd}}
      spec: {region: us-east1, loadBalancer: {apiServerInstanceGroupTagOverride: a}}
  - create:
      <<: *GCPCluster
      metadata: {name: over1, labels: {cluster.x-k8s.io/cluster-name: abcdefghijabcdefghijabcdefghijabcdefghijabcde}}
      spec: {region: us-east1, loadBalancer: {apiServerInstanceGroupTagOverride: a}}
    expect: [{rule: gcp-firewall-rule-name, level: deny, says: "1 over the limit"}]
  - create:
      <<: *GCPCluster
      metadata: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcde}
      spec: {region: us-east1, loadBalancer: {apiServerInstanceGroupTagOverride: a}, network: {firewall: {defaultRulesManagement: Unmanaged, firewallRules: [{name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghij}]}}}
  - create:
      <<: *GCPCluster
      metadata: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdef}
      spec: {region: us-east1, loadBalancer: {apiServerInstanceGroupTagOverride: a}, network: {hostProject: shared}}
