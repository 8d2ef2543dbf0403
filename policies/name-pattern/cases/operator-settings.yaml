title: The settings reach the operators' rules
policy: name-pattern
settings:
  disablePresets: [gcp]
  levels: {ack-resource-name: warn}
  exempt: [{rules: [aso-resource-name], namespaces: [legacy]}]
steps:
  - create: {apiVersion: iam.cnrm.cloud.google.com/v1beta1, kind: IAMServiceAccount, metadata: {name: ci}}
  - create: {apiVersion: s3.services.k8s.aws/v1alpha1, kind: Bucket, metadata: {name: a}, spec: {name: A}}
    expect: [{rule: ack-resource-name, level: warn}]
  - create: {apiVersion: keyvault.azure.com/v1api20230701, kind: Vault, metadata: {name: a, namespace: legacy}}
  - create: {apiVersion: keyvault.azure.com/v1api20230701, kind: Vault, metadata: {name: a}}
    expect: [{rule: aso-resource-name, level: deny}]
