title: An AKS cluster's name has 63 characters at most, no dots and no trademarks
policy: name-pattern
define:
  - &AzureManagedControlPlane {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureManagedControlPlane}
steps:
  - create:
      <<: *AzureManagedControlPlane
      metadata: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabc}
      spec: {dnsPrefix: demo, resourceGroupName: demo, nodeResourceGroupName: nodes}
  - create:
      <<: *AzureManagedControlPlane
      metadata: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcd}
      spec: {dnsPrefix: demo, resourceGroupName: demo, nodeResourceGroupName: nodes}
    expect: [{rule: aks-cluster-name, level: deny, says: "1 over the limit"}]
  - create:
      <<: *AzureManagedControlPlane
      metadata: {name: demo.team.one}
      spec: {dnsPrefix: demo}
    expect: [{rule: aks-cluster-name, level: deny, says: '"demo-team-one"'}]
  - create:
      <<: *AzureManagedControlPlane
      metadata: {name: window-pool}
      spec: {dnsPrefix: demo, resourceGroupName: demo, nodeResourceGroupName: nodes}
  - create:
      <<: *AzureManagedControlPlane
      metadata: {name: my-windows-pool}
      spec: {dnsPrefix: demo, resourceGroupName: demo, nodeResourceGroupName: nodes}
    expect:
      - {rule: aks-cluster-name-reserved, level: deny, says: ['"windows"', 'Name it "my-pool"']}
  - create:
      <<: *AzureManagedControlPlane
      metadata: {name: microsoft1}
      spec: {dnsPrefix: demo, resourceGroupName: demo, nodeResourceGroupName: nodes}
    expect: [{rule: aks-cluster-name-reserved, level: deny}]
  - create:
      <<: *AzureManagedControlPlane
      metadata: {name: azure-prod}
      spec: {dnsPrefix: demo, resourceGroupName: demo, nodeResourceGroupName: nodes}
