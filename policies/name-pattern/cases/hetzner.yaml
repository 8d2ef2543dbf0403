title: A HetznerCluster's name ends a label key, and a machine's is a label value
policy: name-pattern
define:
  - &HetznerCluster {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: HetznerCluster}
  - &HCloudMachine {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: HCloudMachine}
steps:
  - create:
      <<: *HetznerCluster
      metadata: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghij}
  - create:
      <<: *HetznerCluster
      metadata: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghija}
    expect: [{rule: hetzner-cluster-label, level: deny}]
  - create:
      <<: *HetznerCluster
      metadata: {name: xabcdefghijabcdefghijabcdefghijabcdefghijabcdefghi}
      spec: {controlPlaneLoadBalancer: {enabled: false}}
  - create:
      <<: *HetznerCluster
      metadata: {name: xabcdefghijabcdefghijabcdefghijabcdefghijabcdefghij}
      spec: {controlPlaneLoadBalancer: {enabled: false}}
    expect: [{rule: hetzner-server-label, level: warn}]
  - create:
      <<: *HCloudMachine
      metadata: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabc}
  - create:
      <<: *HCloudMachine
      metadata: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcd}
    expect: [{rule: hetzner-machine-name, level: deny}]
