title: A HostedCluster's namespace and name have 62 characters between them
policy: name-pattern
define:
  - &HostedCluster {apiVersion: hypershift.openshift.io/v1beta1, kind: HostedCluster}
steps:
  - create:
      <<: *HostedCluster
      metadata: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcd, namespace: clusters}
  - create:
      <<: *HostedCluster
      metadata: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcde, namespace: clusters}
    expect: [{rule: hypershift-namespace, level: deny, says: "1 over the limit"}]
  # hypershift#998: dots become hyphens in the namespace, but a NodePool cannot name the cluster.
  - create: {<<: *HostedCluster, metadata: {name: ci-4.20-demo, namespace: clusters}}
    expect: [{rule: hypershift-cluster-name-dots, level: warn, says: 'Name it "ci-4-20-demo"'}]
