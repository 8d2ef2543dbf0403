title: A bad name may move within its list, but a new one may not join it
policy: name-pattern
define:
  - &AzureCluster {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureCluster}
cluster:
  - <<: *AzureCluster
    metadata: {name: demo}
    spec: {networkSpec: {subnets: [{name: old.}]}}
steps:
  - patch:
      <<: *AzureCluster
      metadata: {name: demo}
      spec: {networkSpec: {subnets: [{name: good}, {name: old.}]}}
  - patch:
      <<: *AzureCluster
      metadata: {name: demo}
      spec: {networkSpec: {subnets: [{name: new.}, {name: old.}]}}
    expect: [{rule: azure-network-resource-name, level: deny, says: 'subnets[0].name "new."'}]
