title: A security rule's name has 80 characters at most, unless the virtual network exists
policy: name-pattern
define:
  - &AzureCluster {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureCluster}
steps:
  - create:
      <<: *AzureCluster
      metadata: {name: demo-1}
      spec: {networkSpec: {subnets: [{securityGroup: {securityRules: [{name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghij}]}}]}}
  - create:
      <<: *AzureCluster
      metadata: {name: demo-2}
      spec: {networkSpec: {subnets: [{securityGroup: {securityRules: [{name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghija}]}}]}}
    expect: [{rule: azure-security-rule-name, level: deny}]
  - create:
      <<: *AzureCluster
      metadata: {name: demo-3}
      spec: {networkSpec: {subnets: [{securityGroup: {securityRules: [{name: Allow_HTTPS}]}}]}}
  - create:
      <<: *AzureCluster
      metadata: {name: demo-4}
      spec: {networkSpec: {subnets: [{securityGroup: {securityRules: [{name: Allow HTTPS}]}}]}}
    expect: [{rule: azure-security-rule-name, level: deny}]
  # CAPZ's webhook has filled in the default.
  - create:
      <<: *AzureCluster
      metadata: {name: filled}
      spec: {networkSpec: {vnet: {name: filled-vnet}, subnets: [{securityGroup: {securityRules: [{name: a b}]}}]}}
    expect: [{rule: azure-security-rule-name, level: deny}]
  - create:
      <<: *AzureCluster
      metadata: {name: demo-6}
      spec: {networkSpec: {vnet: {name: hub}, subnets: [{securityGroup: {securityRules: [{name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghij}]}}]}}
  - create:
      <<: *AzureCluster
      metadata: {name: demo-7}
      spec: {networkSpec: {vnet: {name: hub}, subnets: [{securityGroup: {securityRules: [{name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghija}]}}]}}
    expect: [{rule: azure-security-rule-name-own-vnet, level: warn}]
