title: An object that observes or imports a cloud resource may have any name
policy: name-pattern
define:
  - &bucket {apiVersion: s3.aws.upbound.io/v1beta2, kind: Bucket}
  - &legacy {crossplane.io/external-name: Old+Bucket}
  - &ack {apiVersion: s3.services.k8s.aws/v1alpha1, kind: Bucket, spec: {name: Old_Bucket}}
steps:
  - create: {<<: *bucket, metadata: {name: old, annotations: *legacy}, spec: {managementPolicies: [Observe, Create]}}
    expect: [{rule: crossplane-resource-name, level: deny, says: ["[Observe]", exempt]}]
  - create: {<<: *bucket, metadata: {name: old, annotations: *legacy}, spec: {managementPolicies: [Observe]}}
  - title: The last step of an import hands the resource to Crossplane
    patch: {<<: *bucket, metadata: {name: old}, spec: {managementPolicies: ["*"]}}
  - title: The audit scan passes a resource that the cloud has
    audit: {<<: *bucket, metadata: {name: old}, status: {atProvider: {id: Old+Bucket}}}
  - audit: {<<: *bucket, metadata: {name: old}}
    expect: [{rule: crossplane-resource-name, level: deny}]
  - create: {<<: *bucket, metadata: {name: older, annotations: *legacy}, spec: {managementPolicy: ObserveOnly}}
  - title: An ARN is no name
    create: {<<: *bucket, metadata: {name: by-arn, annotations: {crossplane.io/external-name: "arn:aws:s3:::logs"}}}
  - title: An external name imports a kind whose name is a parameter
    create:
      apiVersion: elbv2.aws.upbound.io/v1beta2
      kind: LB
      metadata: {name: web, annotations: {crossplane.io/external-name: known}}
      spec: {forProvider: {name: a_b}}
  - create: {<<: *ack, metadata: {name: a}}
    expect: [{rule: ack-resource-name, level: deny}]
  - create: {<<: *ack, metadata: {name: b, annotations: {services.k8s.aws/read-only: "true"}}}
  - create: {<<: *ack, metadata: {name: c, annotations: {services.k8s.aws/adoption-policy: adopt}}}
  - create: {<<: *ack, metadata: {name: d, annotations: {services.k8s.aws/adopted: "true"}}}
  - create:
      apiVersion: storage.azure.com/v1api20230101
      kind: StorageAccount
      metadata: {name: team-logs, annotations: {serviceoperator.azure.com/reconcile-policy: skip}}
  - title: S3 once allowed capitals and underscores
    create: {<<: *bucket, metadata: {name: assets, annotations: {crossplane.io/external-name: Acme_Legacy_Assets}}}
    expect: [{rule: crossplane-resource-name, level: warn, says: "[Observe]"}]
  - title: ACK creates the resource if there is none to adopt
    create: {<<: *ack, metadata: {name: e, annotations: {services.k8s.aws/adoption-policy: adopt-or-create}}}
    expect: [{rule: ack-resource-name, level: warn}]
  - title: The presets for EKS, GKE and AKS know the same imports
    create: {apiVersion: eks.aws.upbound.io/v1beta1, kind: Cluster, metadata: {name: a, annotations: {crossplane.io/external-name: "arn:aws:eks:eu-west-1:123456789012:cluster/prod"}}}
  - create: {apiVersion: container.gcp.upbound.io/v1beta1, kind: Cluster, metadata: {name: a, annotations: {crossplane.io/external-name: projects/p/locations/l/clusters/prod}}}
  - audit: {apiVersion: container.gcp.upbound.io/v1beta1, kind: Cluster, metadata: {name: 7up}, status: {atProvider: {id: 7up}}}
  - create: {apiVersion: containerservice.azure.upbound.io/v1beta1, kind: KubernetesCluster, metadata: {name: a.b}, spec: {managementPolicy: ObserveOnly}}
  - create: {apiVersion: eks.aws.upbound.io/v1beta1, kind: Cluster, metadata: {name: b, annotations: {crossplane.io/external-name: a.b}}}
    expect: [{rule: crossplane-eks-cluster-name, level: deny, says: "[Observe]"}]
