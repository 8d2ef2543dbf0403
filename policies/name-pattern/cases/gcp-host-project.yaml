title: A hostProject that is the cluster's own project is no shared VPC
policy: name-pattern
define:
  - &GCPCluster
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: GCPCluster
    metadata: {name: demo, labels: {cluster.x-k8s.io/cluster-name: abcdefghijabcdefghijabcdefghijabcdefghijabcde}}
  - &network abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefg
steps:
  - create: {<<: *GCPCluster, spec: {project: own, network: {hostProject: own, name: *network}}}
    expect: [{rule: gcp-firewall-rule-name, level: deny}, {rule: gcp-router-name, level: warn}]
  - create: {<<: *GCPCluster, spec: {project: own, network: {hostProject: shared, name: *network}}}
