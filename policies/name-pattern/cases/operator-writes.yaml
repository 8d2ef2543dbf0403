title: An operator's own writes change no name
policy: name-pattern
tags: [no-webhook]
define:
  - &role {apiVersion: iam.aws.m.upbound.io/v1beta1, kind: Role, metadata: {name: ci}}
  - &eks {apiVersion: eks.aws.m.upbound.io/v1beta1, kind: Cluster, metadata: {name: prod}}
  - &queue {apiVersion: sqs.aws.m.upbound.io/v1beta1, kind: Queue, metadata: {name: orders}}
  - &topic {apiVersion: pubsub.cnrm.cloud.google.com/v1beta1, kind: PubSubTopic, metadata: {name: orders}}
  - &vault {apiVersion: keyvault.azure.com/v1api20230701, kind: Vault, metadata: {name: keys}}
  - &database {apiVersion: rds.services.k8s.aws/v1alpha1, kind: DBInstance, metadata: {name: shop}}
cluster:
  - *role
  - *eks
  - {<<: *queue, spec: {forProvider: {name: orders}}}
  - *topic
  - *vault
  - {<<: *database, spec: {dbInstanceIdentifier: shop}}
steps:
  - patch: {<<: *role, metadata: {name: ci, annotations: {crossplane.io/external-name: ci}}}
  - patch: {<<: *role, metadata: {name: ci, finalizers: [finalizer.managedresource.crossplane.io]}}
  - patch: {<<: *role, spec: {forProvider: {maxSessionDuration: 3600}}}
  - status: {<<: *role, status: {atProvider: {id: ci}}}
  - patch: {<<: *eks, metadata: {name: prod, annotations: {crossplane.io/external-name: prod}}}
  - patch: {<<: *queue, metadata: {name: orders, annotations: {crossplane.io/external-name: "https://sqs.example/1/orders"}}}
  - patch: {<<: *topic, spec: {resourceID: orders}}
  - patch: {<<: *vault, spec: {azureName: keys}}
  - patch: {<<: *database, spec: {dbClusterIdentifier: main}}
