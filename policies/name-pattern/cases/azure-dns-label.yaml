# cluster-api-provider-azure#1674
title: A public API server's DNS label starts with a letter, and leaves the Cluster's name 54 characters
policy: name-pattern
define:
  - &AzureCluster {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureCluster}
steps:
  - create: {<<: *AzureCluster, metadata: {name: "7demo-lab"}}
    expect:
      - rule: azure-dns-label
        level: warn
        says:
          - '"7demo-lab-xxxxxxxx"'
          - "start with '7'"
          - assumed
          - 'Name it "demo-lab"'
  - create: {<<: *AzureCluster, metadata: {name: infra, labels: {cluster.x-k8s.io/cluster-name: 7demo-lab}}}
    expect: [{rule: azure-dns-label, level: deny, says: 'Name the Cluster "demo-lab"'}]
  - create:
      <<: *AzureCluster
      metadata: {name: "7demo-lab"}
      spec: {networkSpec: {apiServerLB: {type: Internal}}}
  - create:
      <<: *AzureCluster
      metadata: {name: "7demo-named"}
      spec: {networkSpec: {apiServerLB: {frontendIPs: [{publicIP: {dnsName: demo.westeurope.cloudapp.azure.com}}, {name: internal}]}}}
  - create:
      <<: *AzureCluster
      metadata: {name: "7demo-none"}
      spec: {controlPlaneEnabled: false}
  - create:
      <<: *AzureCluster
      metadata: {name: fits1, labels: {cluster.x-k8s.io/cluster-name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcd}}
  - create:
      <<: *AzureCluster
      metadata: {name: over1, labels: {cluster.x-k8s.io/cluster-name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcde}}
    expect: [{rule: azure-dns-label, level: deny, says: "1 over the limit"}]
  - create:
      <<: *AzureCluster
      metadata: {name: fits2}
      spec: {networkSpec: {apiServerLB: {frontendIPs: [{publicIP: {dnsName: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabc.westeurope.cloudapp.azure.com}}, {name: internal}]}}}
  - create:
      <<: *AzureCluster
      metadata: {name: over2}
      spec: {networkSpec: {apiServerLB: {frontendIPs: [{publicIP: {dnsName: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcd.westeurope.cloudapp.azure.com}}, {name: internal}]}}}
    expect: [{rule: azure-dns-label, level: deny, says: "1 over the limit"}]
  - create:
      <<: *AzureCluster
      metadata: {name: three}
      spec: {networkSpec: {apiServerLB: {frontendIPs: [{publicIP: {dnsName: abc.westeurope.cloudapp.azure.com}}, {name: internal}]}}}
  - create:
      <<: *AzureCluster
      metadata: {name: bad}
      spec: {networkSpec: {apiServerLB: {frontendIPs: [{publicIP: {dnsName: ab.westeurope.cloudapp.azure.com}}, {name: internal}]}}}
    expect: [{rule: azure-dns-label, level: deny, says: 'to "ab0.westeurope.cloudapp.azure.com"'}]
