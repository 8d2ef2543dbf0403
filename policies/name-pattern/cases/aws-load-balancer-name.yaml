title: A load balancer name that is set is judged; the default is cleaned and hashed
policy: name-pattern
# This rule has cases of its own.
settings: {levels: {aws-event-rule-name: off}}
define:
  - &AWSCluster {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSCluster}
  - &Cluster {apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster}
steps:
  - create:
      <<: *AWSCluster
      metadata: {name: fits1}
      spec: {controlPlaneLoadBalancer: {name: abcdefghijabcdefghijabcdefghijab}}
  - create:
      <<: *AWSCluster
      metadata: {name: over1}
      spec: {controlPlaneLoadBalancer: {name: abcdefghijabcdefghijabcdefghijabc}}
    expect: [{rule: aws-load-balancer-name, level: deny, says: "1 over the limit"}]
  - create:
      <<: *AWSCluster
      metadata: {name: bad}
      spec: {controlPlaneLoadBalancer: {name: a.b}}
    expect: [{rule: aws-load-balancer-name, level: deny}]
  # cluster-api-provider-aws#977
  - create:
      <<: *Cluster
      metadata: {name: demo.example.org}
      spec: {infrastructureRef: {kind: AWSCluster}}
  - create: {<<: *AWSCluster, metadata: {name: demo.example.org}}
  - create:
      <<: *AWSCluster
      metadata: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabc}
  # cluster-api-provider-aws#1725
  - create:
      <<: *Cluster
      metadata: {name: sg-demo}
      spec: {infrastructureRef: {kind: AWSCluster}}
  - create: {<<: *AWSCluster, metadata: {name: sg-demo}}
