title: An object of Azure Service Operator without a reconcile policy has its Namespace's
policy: name-pattern
define:
  - &account {apiVersion: storage.azure.com/v1api20230101, kind: StorageAccount}
  - &holder {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureASOManagedCluster}
  - &managed {serviceoperator.azure.com/reconcile-policy: manage}
  - &denied [{rule: aso-resource-name, level: deny}]
cluster:
  - {apiVersion: v1, kind: Namespace, metadata: {name: watch, annotations: {serviceoperator.azure.com/reconcile-policy: skip}}}
  - {apiVersion: v1, kind: Namespace, metadata: {name: plain}}
steps:
  - create: {<<: *account, metadata: {name: team-logs, namespace: watch}}
  - create: {<<: *holder, metadata: {name: a, namespace: watch}, spec: {resources: [{<<: *account, metadata: {name: a-b}}]}}
  - check: {}
  - create: {<<: *holder, metadata: {name: b, namespace: watch}, spec: {resources: [{<<: *account, metadata: {name: a-b, annotations: *managed}}]}}
    lookups: {atMost: 0}
    expect: *denied
  - create: {<<: *account, metadata: {name: a-b, namespace: watch, annotations: *managed}}
    lookups: {atMost: 0}
    expect: *denied
  - {create: {<<: *account, metadata: {name: logs, namespace: plain}}, lookups: {atMost: 0}}
  - {create: {<<: *account, metadata: {name: a-b, namespace: plain}}, expect: *denied}
  - {create: {<<: *account, metadata: {name: a-b, namespace: absent}}, expect: *denied}
  - create: {<<: *account, metadata: {name: a-b, namespace: watch}}
    lookups: {fail: not-granted}
    expect: [{rule: aso-resource-name, level: warn}, {rule: lookup-failed, level: warn, says: Namespace}]
