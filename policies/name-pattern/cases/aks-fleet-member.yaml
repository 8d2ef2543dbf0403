title: A fleet member's name, by default the Cluster's, is a DNS label of 50 characters at most
policy: name-pattern
define:
  - &AzureManagedControlPlane {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureManagedControlPlane}
steps:
  - create:
      <<: *AzureManagedControlPlane
      metadata: {name: fits1}
      spec: {fleetsMember: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghij}}
  - create:
      <<: *AzureManagedControlPlane
      metadata: {name: over1}
      spec: {fleetsMember: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghija}}
    expect: [{rule: aks-fleet-member-name, level: deny, says: "1 over the limit"}]
  - create:
      <<: *AzureManagedControlPlane
      metadata: {name: bad}
      spec: {fleetsMember: {name: Demo}}
    expect: [{rule: aks-fleet-member-name, level: deny, says: 'to "demo"'}]
  - create:
      <<: *AzureManagedControlPlane
      metadata: {name: alone, labels: {cluster.x-k8s.io/cluster-name: a.b}}
      spec: {}
  - create:
      <<: *AzureManagedControlPlane
      metadata: {name: member, labels: {cluster.x-k8s.io/cluster-name: a.b}}
      spec: {fleetsMember: {group: g}}
    expect: [{rule: aks-fleet-member-name, level: deny, says: 'Name the Cluster "a-b"'}]
