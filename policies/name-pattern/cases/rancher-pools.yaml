title: The pools inside Rancher's clusters have the limits of Kubernetes and of each cloud
policy: name-pattern
define:
  - &RancherCluster {apiVersion: provisioning.cattle.io/v1, kind: Cluster}
  - &ManagementCluster {apiVersion: management.cattle.io/v3, kind: Cluster}
steps:
  - create:
      <<: *RancherCluster
      metadata: {name: demo-1}
      spec: {rkeConfig: {machinePools: [{name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabc}]}}
  - create:
      <<: *RancherCluster
      metadata: {name: demo-2}
      spec: {rkeConfig: {machinePools: [{name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcd}]}}
    expect: [{rule: rancher-pool-label, level: deny}]
  - create:
      <<: *RancherCluster
      metadata: {name: demo-3}
      spec: {rkeConfig: {machinePools: [{name: pool-1}]}}
  - create:
      <<: *RancherCluster
      metadata: {name: demo-4}
      spec: {rkeConfig: {machinePools: [{name: Pool_1}]}}
    expect: [{rule: rancher-pool-name, level: deny}]
  - create:
      <<: *RancherCluster
      metadata: {name: demo-5}
      spec: {rkeConfig: {machinePools: [{name: Pool_1, quantity: 0}]}}
  - create:
      <<: *ManagementCluster
      metadata: {name: demo-6}
      spec: {aksConfig: {clusterName: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabc}}
  - create:
      <<: *ManagementCluster
      metadata: {name: demo-7}
      spec: {aksConfig: {clusterName: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcd}}
    expect: [{rule: rancher-aks-cluster-name, level: deny}]
  - create:
      <<: *ManagementCluster
      metadata: {name: demo-8}
      spec: {aksConfig: {nodePools: [{name: abcdefghijab}]}}
  - create:
      <<: *ManagementCluster
      metadata: {name: demo-9}
      spec: {aksConfig: {nodePools: [{name: abcdefghijabc}]}}
    expect: [{rule: rancher-aks-node-pool-name, level: deny}]
  - create:
      <<: *ManagementCluster
      metadata: {name: demo-10}
      spec: {eksConfig: {displayName: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghij}}
  - create:
      <<: *ManagementCluster
      metadata: {name: demo-11}
      spec: {eksConfig: {displayName: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghija}}
    expect: [{rule: rancher-eks-cluster-name, level: deny}]
  - create:
      <<: *ManagementCluster
      metadata: {name: demo-12}
      spec: {eksConfig: {nodeGroups: [{nodegroupName: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabc}]}}
  - create:
      <<: *ManagementCluster
      metadata: {name: demo-13}
      spec: {eksConfig: {nodeGroups: [{nodegroupName: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcd}]}}
    expect: [{rule: rancher-eks-node-group-name, level: deny}]
  - create:
      <<: *ManagementCluster
      metadata: {name: demo-14}
      spec: {gkeConfig: {clusterName: abcdefghijabcdefghijabcdefghijabcdefghij}}
  - create:
      <<: *ManagementCluster
      metadata: {name: demo-15}
      spec: {gkeConfig: {clusterName: abcdefghijabcdefghijabcdefghijabcdefghija}}
    expect: [{rule: rancher-gke-cluster-name, level: deny}]
  - create:
      <<: *ManagementCluster
      metadata: {name: demo-16}
      spec: {gkeConfig: {nodePools: [{name: abcdefghijabcdefghijabcdefghijabcdefghij}]}}
  - create:
      <<: *ManagementCluster
      metadata: {name: demo-17}
      spec: {gkeConfig: {nodePools: [{name: abcdefghijabcdefghijabcdefghijabcdefghija}]}}
    expect: [{rule: rancher-gke-node-pool-name, level: deny}]
  - create:
      <<: *ManagementCluster
      metadata: {name: demo-18}
      spec: {aksConfig: {imported: true, clusterName: a.b}}
