title: A restore only warns, and an exempt user can move a badly named cluster
policy: name-pattern
settings: {exempt: [{users: [mover], reason: "clusterctl move"}]}
define:
  - &AzureManagedControlPlane {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureManagedControlPlane}
steps:
  - create:
      <<: *AzureManagedControlPlane
      metadata: {name: a.b, labels: {velero.io/restore-name: r1}}
      spec: {dnsPrefix: demo, resourceGroupName: demo, nodeResourceGroupName: nodes}
    user: "system:serviceaccount:velero:velero"
    expect: [{rule: aks-cluster-name, level: warn}]
  - create:
      <<: *AzureManagedControlPlane
      metadata: {name: c.d}
      spec: {dnsPrefix: demo, resourceGroupName: demo, nodeResourceGroupName: nodes}
    user: mover
  - create:
      <<: *AzureManagedControlPlane
      metadata: {name: e.f}
      spec: {dnsPrefix: demo, resourceGroupName: demo, nodeResourceGroupName: nodes}
    user: someone
    expect: [{rule: aks-cluster-name, level: deny}]
