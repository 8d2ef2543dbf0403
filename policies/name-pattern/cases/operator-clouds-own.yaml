title: Azure Service Operator, ACK and Config Connector each have a field for the name
policy: name-pattern
define:
  - &vault {apiVersion: keyvault.azure.com/v1api20230701, kind: Vault}
  - &table {apiVersion: dynamodb.services.k8s.aws/v1alpha1, kind: Table}
  - &account {apiVersion: iam.cnrm.cloud.google.com/v1beta1, kind: IAMServiceAccount}
  - &bucket {apiVersion: storage.cnrm.cloud.google.com/v1beta1, kind: StorageBucket}
  - &gcp {rule: config-connector-resource-name, level: deny}
steps:
  - create: {<<: *vault, metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaa}}
    expect: [{rule: aso-resource-name, level: deny, says: 1 over the limit of 24}]
  - create: {<<: *vault, metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaa}, spec: {azureName: aaaaaaaaaaaaaaaaaaaaaaaa}}
  - create: {<<: *table, metadata: {name: db}, spec: {tableName: db}}
    expect: [{rule: ack-resource-name, level: deny, says: spec.tableName}]
  - create: {<<: *table, metadata: {name: db}, spec: {tableName: db1}}
  - patch: {<<: *table, metadata: {name: db}, spec: {tableName: a/b}}
    expect: [{rule: ack-resource-name, level: deny}]
  - create: {<<: *account, metadata: {name: build}}
    expect: [*gcp]
  - create: {<<: *account, metadata: {name: build}, spec: {resourceID: builds}}
  - patch: {<<: *account, metadata: {name: build}, spec: {resourceID: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}}
    expect: [*gcp]
  - create: {<<: *bucket, metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}}
  - create: {<<: *bucket, metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}}
    expect: [*gcp]
  - title: A bucket's name may be longer if it has dots
    create: {<<: *bucket, metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa.example.com}}
  - create: {<<: *bucket, metadata: {name: google-logs}}
    expect: [*gcp]
