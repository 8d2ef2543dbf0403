title: A field of the wrong type is reported once, and only warns if it was there before
policy: name-pattern
define:
  - &AzureManagedControlPlane {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureManagedControlPlane}
  - &AzureCluster {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureCluster}
  - &AzureASOManagedControlPlane {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureASOManagedControlPlane}
cluster:
  - {<<: *AzureManagedControlPlane, metadata: {name: old}, spec: {dnsPrefix: 5}}
steps:
  - create: {<<: *AzureManagedControlPlane, metadata: {name: bad}, spec: {dnsPrefix: 5}}
    expect: [{rule: malformed-field, level: deny, says: "spec.dnsPrefix: expected a string"}]
  - create: {<<: *AzureManagedControlPlane, metadata: {name: bad}, spec: text}
    expect: [{rule: malformed-field, level: deny, says: "spec: expected an object"}]
  - create: {<<: *AzureManagedControlPlane, metadata: {name: bad}, spec: {location: [x]}}
    expect: [{rule: malformed-field, level: deny, says: "spec.location: expected a string"}]
  - create: {<<: *AzureCluster, metadata: {name: bad}, spec: {networkSpec: {subnets: [{}, 7]}}}
    expect:
      - rule: malformed-field
        level: deny
        says: "spec.networkSpec.subnets[1]: expected an object"
  - create: {<<: *AzureASOManagedControlPlane, metadata: {name: bad}, spec: {resources: {a: 1}}}
    expect: [{rule: malformed-field, level: deny, says: "spec.resources: expected a list"}]
  - create:
      <<: *AzureManagedControlPlane
      metadata: {name: unread}
      spec: {version: {odd: true}}
  - patch: {<<: *AzureManagedControlPlane, metadata: {name: old}, spec: {version: v1.33.0}}
    expect: [{rule: malformed-field, level: warn}]
