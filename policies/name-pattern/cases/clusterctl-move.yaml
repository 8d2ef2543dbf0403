title: clusterctl move may copy a badly named object that a controller has worked on
policy: name-pattern
define:
  - &new
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: AzureManagedControlPlane
    metadata: {name: a.b}
    spec: {dnsPrefix: demo, resourceGroupName: demo, nodeResourceGroupName: nodes}
  - &used
    <<: *new
    metadata: {name: a.b, finalizers: [azuremanagedcontrolplane.infrastructure.cluster.x-k8s.io]}
steps:
  - {create: *new, fieldManager: clusterctl, expect: [{rule: aks-cluster-name, level: deny}]}
  - {create: *used, fieldManager: kubectl-create, expect: [{rule: aks-cluster-name, level: deny}]}
  - {create: *used, user: "system:serviceaccount:acme:operator", expect: [{rule: aks-cluster-name, level: deny}]}
  - {create: *used, fieldManager: clusterctl, expect: [{rule: aks-cluster-name, level: warn}]}
