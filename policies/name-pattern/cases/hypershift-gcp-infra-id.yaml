title: On GCP a HostedCluster's infraID, by default from its name, is a network tag
policy: name-pattern
define:
  - &HostedCluster {apiVersion: hypershift.openshift.io/v1beta1, kind: HostedCluster}
cluster:
  - <<: *HostedCluster
    metadata: {name: 4p}
    spec: {platform: {type: GCP}}
  - <<: *HostedCluster
    metadata: {name: 5--p}
    spec: {platform: {type: GCP}}
steps:
  - create:
      <<: *HostedCluster
      metadata: {name: p1}
      spec: {platform: {type: GCP}}
  - create:
      <<: *HostedCluster
      metadata: {name: 1p}
      spec: {platform: {type: GCP}}
    expect: [{rule: hypershift-gcp-infra-id, level: deny}]
  - create:
      <<: *HostedCluster
      metadata: {name: 2p}
      spec: {platform: {type: AWS}}
  - create:
      <<: *HostedCluster
      metadata: {name: 3p}
      spec: {platform: {type: GCP}, infraID: p3}
  - create:
      <<: *HostedCluster
      metadata: {name: demo-5}
      spec: {platform: {type: GCP}, infraID: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghij}
  - create:
      <<: *HostedCluster
      metadata: {name: demo-6}
      spec: {platform: {type: GCP}, infraID: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghija}
    expect: [{rule: hypershift-gcp-infra-id, level: deny}]
  # HyperShift cuts a long name.
  - create:
      <<: *HostedCluster
      metadata: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcd}
      spec: {platform: {type: GCP}}
  # The operator may write the default of a cluster that exists, also one that it has cleaned.
  - patch:
      <<: *HostedCluster
      metadata: {name: 4p}
      spec: {infraID: 4p-x7k2m}
  - patch:
      <<: *HostedCluster
      metadata: {name: 5--p}
      spec: {infraID: 5-p-x7k2m}
    expect: [{rule: hypershift-gcp-infra-id, level: warn}]
