title: A resource group may have capitals, underscores and any script, but no final dot
policy: name-pattern
define:
  - &AzureManagedControlPlane {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureManagedControlPlane}
steps:
  # cluster-api-provider-azure#4699
  - create:
      <<: *AzureManagedControlPlane
      metadata: {name: demo}
      spec: {resourceGroupName: Team_Demo}
  - create:
      <<: *AzureManagedControlPlane
      metadata: {name: accent}
      spec: {resourceGroupName: "Équipe(1).eu"}
  - create:
      <<: *AzureManagedControlPlane
      metadata: {name: bad}
      spec: {resourceGroupName: team.}
    expect: [{rule: aks-resource-group, level: deny, says: 'to "team".'}]
  - create:
      <<: *AzureManagedControlPlane
      metadata: {name: bad}
      spec: {resourceGroupName: team/one}
    expect: [{rule: aks-resource-group, level: deny, says: "'/'"}]
  - create:
      <<: *AzureManagedControlPlane
      metadata: {name: fits1}
      spec: {resourceGroupName: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghij}
  - create:
      <<: *AzureManagedControlPlane
      metadata: {name: over1}
      spec: {resourceGroupName: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghija}
    expect: [{rule: aks-resource-group, level: deny, says: "1 over the limit"}]
  # Left unset, it is the Cluster's name.
  - create:
      <<: *AzureManagedControlPlane
      metadata: {name: fits2, ownerReferences: [{apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghij, uid: u1}]}
      spec: {nodeResourceGroupName: nodes}
  - create:
      <<: *AzureManagedControlPlane
      metadata: {name: over2, ownerReferences: [{apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghija, uid: u1}]}
      spec: {nodeResourceGroupName: nodes}
    expect: [{rule: aks-resource-group, level: deny, says: "1 over the limit"}]
