title: An object that observes or imports a cloud resource may have any name
policy: name-pattern
define:
  - &bucket {apiVersion: s3.aws.upbound.io/v1beta2, kind: Bucket}
  - &legacy {crossplane.io/external-name: Old_Bucket}
  - &ack {apiVersion: s3.services.k8s.aws/v1alpha1, kind: Bucket, spec: {name: Old_Bucket}}
steps:
  - create: {<<: *bucket, metadata: {name: old, annotations: *legacy}, spec: {managementPolicies: [Observe, Create]}}
    expect: [{rule: crossplane-resource-name, level: deny}]
  - create: {<<: *bucket, metadata: {name: old, annotations: *legacy}, spec: {managementPolicies: [Observe]}}
  - title: The last step of an import hands the resource to Crossplane
    patch: {<<: *bucket, metadata: {name: old}, spec: {managementPolicies: ["*"]}}
  - title: The audit scan passes a resource that the cloud has
    audit: {<<: *bucket, metadata: {name: old}, status: {atProvider: {id: Old_Bucket}}}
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
