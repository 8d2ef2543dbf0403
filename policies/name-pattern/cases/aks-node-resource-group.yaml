# rancher/dashboard#8980
title: The node resource group that AKS derives has 80 characters at most
policy: name-pattern
define:
  - &AzureManagedControlPlane {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureManagedControlPlane}
steps:
  - create:
      <<: *AzureManagedControlPlane
      metadata: {name: payments-platform-staging-blue-01}
      spec: {resourceGroupName: payments-platform-staging-blue-01, location: westeurope}
    expect:
      - rule: aks-node-resource-group
        level: deny
        says:
          - '"MC_payments-platform-staging-blue-01_payments-platform-staging-blue-01_westeurope"'
          - "81 characters"
          - "or set spec.nodeResourceGroupName"
  - create:
      <<: *AzureManagedControlPlane
      metadata: {name: payments-platform-staging-blue-01}
      spec: {resourceGroupName: payments-platform-staging-blue-01, location: westeurope, nodeResourceGroupName: demo-nodes}
  - create:
      <<: *AzureManagedControlPlane
      metadata: {name: payments-platform-staging-blue-0}
      spec: {resourceGroupName: payments-platform-staging-blue-01, location: westeurope}
  # With no resource group, the Cluster's name stands in.
  - create:
      <<: *AzureManagedControlPlane
      metadata: {name: demo, labels: {cluster.x-k8s.io/cluster-name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijab}}
      spec: {location: westeurope}
    expect: [{rule: aks-node-resource-group, level: deny, says: "81 characters"}]
  - create:
      <<: *AzureManagedControlPlane
      metadata: {name: fits1}
      spec: {nodeResourceGroupName: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghij}
  - create:
      <<: *AzureManagedControlPlane
      metadata: {name: over1}
      spec: {nodeResourceGroupName: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghija}
    expect: [{rule: aks-node-resource-group, level: deny, says: "1 over the limit"}]
