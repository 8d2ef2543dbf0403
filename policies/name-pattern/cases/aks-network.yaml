title: An AKS virtual network has 2 to 64 characters, and its subnet 80 at most
policy: name-pattern
define:
  - &AzureManagedControlPlane {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureManagedControlPlane}
steps:
  - create:
      <<: *AzureManagedControlPlane
      metadata: {name: fits1}
      spec: {virtualNetwork: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcd}}
  - create:
      <<: *AzureManagedControlPlane
      metadata: {name: over1}
      spec: {virtualNetwork: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcde}}
    expect: [{rule: aks-vnet-name, level: deny, says: "1 over the limit"}]
  - create:
      <<: *AzureManagedControlPlane
      metadata: {name: two}
      spec: {virtualNetwork: {name: a_}}
  - create:
      <<: *AzureManagedControlPlane
      metadata: {name: bad}
      spec: {virtualNetwork: {name: a}}
    expect: [{rule: aks-vnet-name, level: deny, says: "needs 2"}]
  - create:
      <<: *AzureManagedControlPlane
      metadata: {name: bad}
      spec: {virtualNetwork: {name: net.}}
    expect: [{rule: aks-vnet-name, level: deny}]
  - create:
      <<: *AzureManagedControlPlane
      metadata: {name: fits2}
      spec: {virtualNetwork: {subnet: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghij}}}
  - create:
      <<: *AzureManagedControlPlane
      metadata: {name: over2}
      spec: {virtualNetwork: {subnet: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghija}}}
    expect: [{rule: aks-subnet-name, level: deny, says: "1 over the limit"}]
  - create:
      <<: *AzureManagedControlPlane
      metadata: {name: one}
      spec: {virtualNetwork: {subnet: {name: a}}}
  - create:
      <<: *AzureManagedControlPlane
      metadata: {name: bad}
      spec: {virtualNetwork: {subnet: {name: "_a"}}}
    expect: [{rule: aks-subnet-name, level: deny}]
  - create:
      <<: *AzureManagedControlPlane
      metadata: {name: a}
      spec: {dnsPrefix: demo, resourceGroupName: demo, nodeResourceGroupName: nodes}
    expect: [{rule: aks-vnet-name, level: deny, says: "is not set"}]
  # Left unset, the subnet's name is the control plane's.
  - create:
      <<: *AzureManagedControlPlane
      metadata: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghij}
      spec: &noSubnet {dnsPrefix: demo, resourceGroupName: demo, nodeResourceGroupName: nodes, virtualNetwork: {name: net}}
    expect: [{rule: aks-cluster-name, level: deny}]
  - create:
      <<: *AzureManagedControlPlane
      metadata: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghija}
      spec: *noSubnet
    expect:
      - {rule: aks-cluster-name, level: deny}
      - {rule: aks-subnet-name, level: deny, says: "1 over the limit"}
