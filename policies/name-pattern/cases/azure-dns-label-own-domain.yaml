title: A DNS name outside Azure's domains may belong to an IP that exists, so it only warns
policy: name-pattern
define:
  - &AzureCluster {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureCluster}
steps:
  - create:
      <<: *AzureCluster
      metadata: {name: sound}
      spec: {networkSpec: {apiServerLB: {frontendIPs: [{publicIP: {name: ip, dnsName: api.example.com}}]}}}
  - create:
      <<: *AzureCluster
      metadata: {name: short}
      spec: {networkSpec: {apiServerLB: {frontendIPs: [{publicIP: {name: ip, dnsName: k8.example.com}}]}}}
    expect: [{rule: azure-dns-label-own-domain, level: warn, says: [needs 3 characters, If the public IP exists]}]
  - create:
      <<: *AzureCluster
      metadata: {name: reserved}
      spec: {networkSpec: {apiServerLB: {frontendIPs: [{publicIP: {name: ip, dnsName: login.example.com}}]}}}
    expect: [{rule: azure-dns-label-own-domain, level: warn, says: login}]
  - create:
      <<: *AzureCluster
      metadata: {name: public}
      spec: {networkSpec: {apiServerLB: {frontendIPs: [{publicIP: {name: ip, dnsName: login.eastus.cloudapp.azure.com}}]}}}
    expect: [{rule: azure-dns-label-reserved, level: deny}]
  - create:
      <<: *AzureCluster
      metadata: {name: government}
      spec: {networkSpec: {apiServerLB: {frontendIPs: [{publicIP: {name: ip, dnsName: k8.usgovvirginia.cloudapp.usgovcloudapi.net}}]}}}
    expect: [{rule: azure-dns-label, level: deny}]
