title: The Cluster's name comes from the label, the owner or spec.clusterName
policy: name-pattern
define:
  - &AzureCluster {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureCluster}
  - &MachineDeployment {apiVersion: cluster.x-k8s.io/v1beta2, kind: MachineDeployment}
steps:
  - create:
      <<: *AzureCluster
      metadata: {name: "7infra", ownerReferences: [{apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, name: "7owner", uid: u1}], labels: {cluster.x-k8s.io/cluster-name: demo}}
  - create:
      <<: *AzureCluster
      metadata: {name: infra, ownerReferences: [{apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, name: "7owner", uid: u1}]}
    expect:
      - rule: azure-dns-label
        level: deny
        says:
          - '"7owner-xxxxxxxx"'
          - 'Name the Cluster "owner"'
  - create:
      <<: *AzureCluster
      metadata: {name: infra, ownerReferences: [{apiVersion: postgresql.cnpg.io/v1, kind: Cluster, name: "7owner", uid: u1}]}
  - create:
      <<: *MachineDeployment
      metadata: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefg}
      spec: {clusterName: abcdefghijabcdefghijabcdefghij, template: {spec: {infrastructureRef: {kind: AzureMachineTemplate}}}}
    expect:
      - {rule: azure-availability-set-name, level: warn, says: '"abcdefghijabcdefghijabcdefghij_'}
