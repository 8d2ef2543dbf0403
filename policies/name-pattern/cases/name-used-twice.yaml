title: A name that goes twice into another is cut no more than it must be
policy: name-pattern
define:
  - &AKS {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureManagedControlPlane}
steps:
  - create: {<<: *AKS, metadata: {name: abcdefghijabcdefghijabcdefghijabcdefghij}, spec: {location: westeurope}}
    expect: [{rule: aks-node-resource-group, level: warn, says: 'Name it "abcdefghijabcdefghijabcdefghijab"'}]
