title: An AKS DNS prefix, by default the cluster's name, has 2 to 54 letters, digits and hyphens
policy: name-pattern
define:
  - &AzureManagedControlPlane {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureManagedControlPlane}
steps:
  - create:
      <<: *AzureManagedControlPlane
      metadata: {name: fits1}
      spec: {dnsPrefix: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcd}
  - create:
      <<: *AzureManagedControlPlane
      metadata: {name: over1}
      spec: {dnsPrefix: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcde}
    expect: [{rule: aks-dns-prefix, level: deny, says: "1 over the limit"}]
  - create: {<<: *AzureManagedControlPlane, metadata: {name: two}, spec: {dnsPrefix: A1}}
  - create: {<<: *AzureManagedControlPlane, metadata: {name: bad}, spec: {dnsPrefix: a}}
    expect: [{rule: aks-dns-prefix, level: deny, says: "needs 2"}]
  - create: {<<: *AzureManagedControlPlane, metadata: {name: bad}, spec: {dnsPrefix: a_b}}
    expect: [{rule: aks-dns-prefix, level: deny, says: 'Set spec.dnsPrefix to "a-b".'}]
  - create: {<<: *AzureManagedControlPlane, metadata: {name: bad}, spec: {dnsPrefix: demo-}}
    expect: [{rule: aks-dns-prefix, level: deny, says: "end with '-'"}]
  - create:
      <<: *AzureManagedControlPlane
      metadata: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcd}
  - create:
      <<: *AzureManagedControlPlane
      metadata: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcde}
    expect:
      - rule: aks-dns-prefix
        level: deny
        says:
          - "spec.dnsPrefix is not set"
          - 'Name it "abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcd", or set spec.dnsPrefix.'
  - create: {<<: *AzureManagedControlPlane, metadata: {name: team.one}}
    expect: [{rule: aks-cluster-name, level: deny}, {rule: aks-dns-prefix, level: deny}]
