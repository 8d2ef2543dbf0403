title: A second cluster of one name on AWS is denied in the same account and region, and warned where that is unknown
policy: name-pattern
define:
  - &AWSCluster {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSCluster}
  - &EKS {apiVersion: controlplane.cluster.x-k8s.io/v1beta2, kind: AWSManagedControlPlane}
  - &Role {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSClusterRoleIdentity}
  - &prod {cluster.x-k8s.io/cluster-name: prod}
  - &here {region: eu-west-1, identityRef: {kind: AWSClusterRoleIdentity, name: first}}
  - &second {<<: *AWSCluster, metadata: {name: infra, namespace: team-b, labels: *prod}}
  - &denied [{rule: shared-cloud-resources, level: deny, says: 'AWSCluster team-a/prod already has the VPC "prod-vpc"'}]
cluster:
  - {<<: *Role, metadata: {name: first}, spec: {roleARN: "arn:aws:iam::111111111111:role/a"}}
  - {<<: *Role, metadata: {name: same-account}, spec: {roleARN: "arn:aws:iam::111111111111:role/b"}}
  - {<<: *Role, metadata: {name: other-account}, spec: {roleARN: "arn:aws:iam::222222222222:role/a"}}
  - <<: *AWSCluster
    metadata: {name: prod, namespace: team-a, labels: *prod}
    spec:
      <<: *here
      network: {vpc: {id: vpc-1, tags: {sigs.k8s.io/cluster-api-provider-aws/cluster/prod: owned}}}
  - {<<: *EKS, metadata: {name: eks, namespace: team-a}, spec: {<<: *here, eksClusterName: shop}}
steps:
  - {create: {<<: *second, spec: *here}, expect: *denied}
  - create: {<<: *second, spec: {<<: *here, identityRef: {kind: AWSClusterRoleIdentity, name: same-account}}}
    expect: *denied
  - {create: {<<: *EKS, metadata: {name: control-plane, namespace: team-b, labels: *prod}, spec: *here}, expect: *denied}
  - title: Another account
    create: {<<: *second, spec: {<<: *here, identityRef: {kind: AWSClusterRoleIdentity, name: other-account}}}
    dryRun: true
  - {title: Another region, create: {<<: *second, spec: {<<: *here, region: us-east-1}}, dryRun: true}
  - title: Another name
    create: {<<: *AWSCluster, metadata: {name: prod, namespace: team-b, labels: {cluster.x-k8s.io/cluster-name: stage}}, spec: *here}
    dryRun: true
  - title: The controller's own account is unknown
    create: {<<: *second, spec: {region: eu-west-1}}
    dryRun: true
    expect: [{rule: shared-cloud-resources, level: warn, says: if both are in one account}]
  - title: A VPC of its own leaves the classic load balancer
    create: {<<: *second, spec: {<<: *here, network: {vpc: {id: vpc-2}}}}
    expect: [{rule: shared-cloud-resources, level: deny, says: the classic load balancer of "prod"}]
  - title: A network load balancer in the same VPC leaves the security groups
    create: {<<: *second, spec: {<<: *here, network: {vpc: {id: vpc-1}}, controlPlaneLoadBalancer: {loadBalancerType: nlb}}}
    expect: [{rule: shared-cloud-resources, level: deny, says: the security groups of "prod" in vpc-1}]
  - title: With a VPC and a load balancer of its own, only tags are left
    create: {<<: *second, spec: {<<: *here, network: {vpc: {id: vpc-2}}, controlPlaneLoadBalancer: {loadBalancerType: nlb}}}
    dryRun: true
    expect: [{rule: shared-cloud-resources, level: warn, says: if it has a bastion}]
  - title: One EKS name is enough, whatever the Clusters are called
    create: {<<: *EKS, metadata: {name: other, namespace: team-b}, spec: {<<: *here, eksClusterName: shop}}
    expect: [{rule: shared-cloud-resources, level: deny, says: [the EKS cluster "shop", Set another spec.eksClusterName]}]
  - create: {<<: *second, spec: *here}
    lookups: {fail: forbidden}
    dryRun: true
    expect: [{rule: lookup-failed, level: warn}]
  - {create: {<<: *second, spec: *here}, lookups: {fail: unknown-kind}}
