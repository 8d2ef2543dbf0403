title: No name is derived for infrastructure that something else manages
policy: name-pattern
define:
  - &AzureCluster {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureCluster}
  - &GCPCluster {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: GCPCluster}
  - &AWSCluster {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSCluster}
steps:
  - create:
      <<: *AzureCluster
      metadata: {name: "7abcdefghijabcdefghijabcdefghijabcdefghijabcdefghij", annotations: {cluster.x-k8s.io/managed-by: external}}
  - create:
      <<: *GCPCluster
      metadata: {name: "7abcdefghijabcdefghijabcdefghijabcdefghijabcdefghij", annotations: {cluster.x-k8s.io/managed-by: ""}}
      spec: {region: us-east1}
  - create:
      <<: *AWSCluster
      metadata: {name: demo, namespace: internal, annotations: {cluster.x-k8s.io/managed-by: external}}
      spec: {controlPlaneLoadBalancer: {loadBalancerType: nlb}}
