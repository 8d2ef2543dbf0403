title: Crossplane passes the external name, or else the object's own, to the cloud
policy: name-pattern
define:
  - &account {apiVersion: storage.azure.upbound.io/v1beta2, kind: Account}
  - &role {apiVersion: iam.aws.m.upbound.io/v1beta1, kind: Role}
  - &queue {apiVersion: sqs.aws.upbound.io/v1beta1, kind: Queue}
  - &denied {rule: crossplane-resource-name, level: deny}
steps:
  - create: {<<: *account, metadata: {name: team-logs}}
    expect: [{<<: *denied, says: [Microsoft.Storage/storageAccounts, 'Name it "teamlogs"']}]
  - create: {<<: *account, metadata: {name: team-logs, annotations: {crossplane.io/external-name: teamlogs}}}
  - create: {<<: *role, metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}}
  - create: {<<: *role, metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}}
    expect: [*denied]
  - title: A community provider has the same limit
    create: {apiVersion: iam.aws.crossplane.io/v1beta1, kind: Role, metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}}
    expect: [*denied]
  - title: A resource group has no service in its API group
    create: {apiVersion: azure.m.upbound.io/v1beta1, kind: ResourceGroup, metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}}
    expect: [*denied]
  - title: Where the cloud assigns the external name, a parameter holds the name
    create: {<<: *queue, metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}, spec: {forProvider: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}}}
  - create: {<<: *queue, metadata: {name: orders}, spec: {forProvider: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}}}
    expect: [*denied]
  - title: A kind whose name the cloud assigns has no rule
    create: {apiVersion: ec2.aws.upbound.io/v1beta1, kind: VPC, metadata: {name: 7.up}}
  - title: A limit with one source in prose only warns
    create: {apiVersion: cache.azure.upbound.io/v1beta2, kind: RedisCache, metadata: {name: a--b}}
    expect: [{rule: crossplane-resource-name, level: warn}]
