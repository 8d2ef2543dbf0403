title: A Rancher cluster's name is a DNS label of two characters or more
policy: name-pattern
steps:
  - create: {apiVersion: provisioning.cattle.io/v1, kind: Cluster, metadata: {name: ab}}
  - create: {apiVersion: provisioning.cattle.io/v1, kind: Cluster, metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}}
  - create: {apiVersion: provisioning.cattle.io/v1, kind: Cluster, metadata: {name: a}}
    expect: [{rule: rancher-cluster-name, level: deny}]
  - create: {apiVersion: provisioning.cattle.io/v1, kind: Cluster, metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}}
    expect: [{rule: rancher-cluster-name, level: deny}]
  - create: {apiVersion: provisioning.cattle.io/v1, kind: Cluster, metadata: {name: edge.west}}
    expect: [{rule: rancher-cluster-name, level: deny}]
