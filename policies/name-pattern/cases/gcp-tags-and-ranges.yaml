title: Network tags, secondary ranges and a Cluster's label key have Compute Engine's limits
policy: name-pattern
define:
  - &GCPMachine {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: GCPMachine}
  - &GCPMachinePool {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: GCPMachinePool}
  - &GCPManagedMachinePool {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: GCPManagedMachinePool}
  - &GCPCluster {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: GCPCluster}
steps:
  - create:
      <<: *GCPMachine
      metadata: {name: demo-1}
      spec: {additionalNetworkTags: [allow-ssh]}
  - create:
      <<: *GCPMachine
      metadata: {name: demo-2}
      spec: {additionalNetworkTags: [allow_ssh]}
    expect: [{rule: gcp-network-tag, level: deny}]
  - create:
      <<: *GCPMachinePool
      metadata: {name: demo-3}
      spec: {additionalNetworkTags: [abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabc]}
  - create:
      <<: *GCPMachinePool
      metadata: {name: demo-4}
      spec: {additionalNetworkTags: [abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcd]}
    expect: [{rule: gcp-network-tag, level: deny}]
  - create:
      <<: *GCPManagedMachinePool
      metadata: {name: demo-5}
      spec: {nodeNetwork: {tags: [abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabc]}}
  - create:
      <<: *GCPManagedMachinePool
      metadata: {name: demo-6}
      spec: {nodeNetwork: {tags: [abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcd]}}
    expect: [{rule: gke-network-tag, level: deny}]
  - create:
      <<: *GCPMachine
      metadata: {name: demo-7, labels: {cluster.x-k8s.io/cluster-name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghij}}
  - create:
      <<: *GCPMachine
      metadata: {name: demo-8, labels: {cluster.x-k8s.io/cluster-name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghija}}
    expect: [{rule: gcp-cluster-tag, level: deny}]
  - create:
      <<: *GCPMachine
      metadata: {name: demo-9, labels: {cluster.x-k8s.io/cluster-name: 7demo}}
    expect: [{rule: gcp-cluster-tag, level: deny}]
  - create:
      <<: *GCPMachine
      metadata: {name: demo-10, labels: {cluster.x-k8s.io/cluster-name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghi, cluster.x-k8s.io/control-plane: ''}}
  - create:
      <<: *GCPMachine
      metadata: {name: demo-11, labels: {cluster.x-k8s.io/cluster-name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghij, cluster.x-k8s.io/control-plane: ''}}
    expect: [{rule: gcp-control-plane-tag, level: deny}]
  - create:
      <<: *GCPCluster
      metadata: {name: demo-12}
      spec: {network: {subnets: [{secondaryCidrBlocks: {pods: 10.1.0.0/16, abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabc: 10.2.0.0/16}}]}}
  - create:
      <<: *GCPCluster
      metadata: {name: demo-13}
      spec: {network: {subnets: [{secondaryCidrBlocks: {pods: 10.1.0.0/16, abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcd: 10.2.0.0/16}}]}}
    expect: [{rule: gcp-secondary-range-name, level: deny}]
  - create:
      <<: *GCPManagedMachinePool
      metadata: {name: demo-14}
      spec: {nodeNetwork: {createPodRange: true, podRangeCidrBlock: 10.1.0.0/16, podRangeName: pods}}
  - create:
      <<: *GCPManagedMachinePool
      metadata: {name: demo-15}
      spec: {nodeNetwork: {createPodRange: true, podRangeCidrBlock: 10.1.0.0/16, podRangeName: Pods}}
    expect: [{rule: gke-pod-range-name, level: deny}]
  - create:
      <<: *GCPCluster
      metadata: {name: demo-16, labels: {cluster.x-k8s.io/cluster-name: demo}}
      spec: {network: {firewall: {firewallRules: [{name: allow-ssh}]}}}
  - create:
      <<: *GCPCluster
      metadata: {name: demo-17, labels: {cluster.x-k8s.io/cluster-name: demo}}
      spec: {network: {firewall: {firewallRules: [{name: allow_ssh}]}}}
    expect: [{rule: gcp-custom-firewall-rule-name, level: deny}]
