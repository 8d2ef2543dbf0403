title: A Crossplane provider may always record the name that the cloud gave it
policy: name-pattern
define:
  - &role {apiVersion: iam.aws.m.upbound.io/v1beta1, kind: Role}
  - &renamed {<<: *role, metadata: {name: ci, annotations: {crossplane.io/external-name: team/ci}}}
cluster:
  - {<<: *role, metadata: {name: ci, annotations: {crossplane.io/external-create-pending: "2026-01-01T00:00:00Z"}}}
steps:
  - patch: *renamed
    expect: [{rule: crossplane-resource-name, level: deny}]
  - patch: *renamed
    user: system:serviceaccount:crossplane-system:provider-aws-iam
    expect: [{rule: crossplane-resource-name, level: warn}]
