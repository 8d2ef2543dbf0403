title: A network load balancer may not start with internal-, even by way of its namespace
policy: name-pattern
define:
  - &AWSCluster {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSCluster}
steps:
  - create:
      <<: *AWSCluster
      metadata: {name: bad}
      spec: {controlPlaneLoadBalancer: {loadBalancerType: nlb, name: internal-api}}
    expect: [{rule: aws-load-balancer-prefix, level: deny, says: 'to "api"'}]
  - create:
      <<: *AWSCluster
      metadata: {name: classic}
      spec: {controlPlaneLoadBalancer: {name: internal-api}}
  - create:
      <<: *AWSCluster
      metadata: {name: abcdefghijabc, labels: {cluster.x-k8s.io/cluster-name: abcdefghijabc}, namespace: internal}
      spec: {controlPlaneLoadBalancer: {loadBalancerType: nlb}}
    expect:
      - rule: aws-load-balancer-prefix
        level: deny
        says: 'Set spec.controlPlaneLoadBalancer.name to "abcdefghijabc-apiserver"'
  # One more character, and a hash takes its place.
  - create:
      <<: *AWSCluster
      metadata: {name: abcdefghijabcd, labels: {cluster.x-k8s.io/cluster-name: abcdefghijabcd}, namespace: internal}
      spec: {controlPlaneLoadBalancer: {loadBalancerType: nlb}}
  - create:
      <<: *AWSCluster
      metadata: {name: demo, namespace: internals}
      spec: {controlPlaneLoadBalancer: {loadBalancerType: nlb}}
  - create:
      <<: *AWSCluster
      metadata: {name: bad}
      spec: {secondaryControlPlaneLoadBalancer: {name: internal-api}}
    expect: [{rule: aws-secondary-load-balancer-prefix, level: deny}]
  - create:
      <<: *AWSCluster
      metadata: {name: second}
      spec: {secondaryControlPlaneLoadBalancer: {name: internal}}
