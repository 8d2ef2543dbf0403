title: An object that is already badly named can be updated, finalized and deleted
policy: name-pattern
define:
  - &AzureManagedControlPlane {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureManagedControlPlane}
cluster:
  - {<<: *AzureManagedControlPlane, metadata: {name: a.b}}
  - <<: *AzureManagedControlPlane
    metadata: {name: going, deletionTimestamp: "2025-12-31T00:00:00Z", finalizers: [example.com/f]}
steps:
  - patch: {<<: *AzureManagedControlPlane, metadata: {name: a.b}, spec: {version: v1.33.0}}
  # A default that is written back is the same name.
  - patch: {<<: *AzureManagedControlPlane, metadata: {name: a.b}, spec: {dnsPrefix: a.b}}
  - patch: {<<: *AzureManagedControlPlane, metadata: {name: a.b}, spec: {dnsPrefix: c.d}}
    expect: [{rule: aks-dns-prefix, level: deny}]
  - patch: {<<: *AzureManagedControlPlane, metadata: {name: a.b}, spec: {dnsPrefix: ab}}
  - status: {<<: *AzureManagedControlPlane, metadata: {name: a.b}, status: {ready: false}}
  - audit: {<<: *AzureManagedControlPlane, metadata: {name: a.b}}
    expect: [{rule: aks-cluster-name, level: deny}]
  - delete: {<<: *AzureManagedControlPlane, metadata: {name: a.b}}
  - patch:
      <<: *AzureManagedControlPlane
      metadata: {name: going, finalizers: null}
      spec: {dnsPrefix: c.d}
