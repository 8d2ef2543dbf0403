title: A load balancer's frontends, rules and backend pools have 80 characters at most
policy: name-pattern
define:
  - &AzureCluster {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureCluster}
steps:
  - create:
      <<: *AzureCluster
      metadata: {name: demo-1}
      spec: {networkSpec: {apiServerLB: {frontendIPs: [{name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghij}]}}}
  - create:
      <<: *AzureCluster
      metadata: {name: demo-2}
      spec: {networkSpec: {apiServerLB: {frontendIPs: [{name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghija}]}}}
    expect: [{rule: azure-frontend-name, level: deny}]
  - create:
      <<: *AzureCluster
      metadata: {name: demo-3}
      spec: {networkSpec: {apiServerLB: {frontendIPs: [{publicIP: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghij}}]}}}
  - create:
      <<: *AzureCluster
      metadata: {name: demo-4}
      spec: {networkSpec: {apiServerLB: {frontendIPs: [{publicIP: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghija}}]}}}
    expect: [{rule: azure-api-load-balancer-name, level: deny}]
  - create:
      <<: *AzureCluster
      metadata: {name: demo-5}
      spec: {networkSpec: {apiServerLB: {backendPool: {name: pool}, name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghija}}}
  - create:
      <<: *AzureCluster
      metadata: {name: demo-6}
      spec: {networkSpec: {apiServerLB: {backendPool: {name: pool}, name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijab}}}
    expect: [{rule: azure-default-frontend-name, level: deny}]
  - create:
      <<: *AzureCluster
      metadata: {name: demo-7}
      spec: {networkSpec: {nodeOutboundLB: {backendPool: {name: pool}, name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghija}}}
  - create:
      <<: *AzureCluster
      metadata: {name: demo-8}
      spec: {networkSpec: {nodeOutboundLB: {backendPool: {name: pool}, name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijab}}}
    expect: [{rule: azure-node-frontend-name, level: deny}]
  - create:
      <<: *AzureCluster
      metadata: {name: demo-9}
      spec: {networkSpec: {nodeOutboundLB: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghij}}}
  - create:
      <<: *AzureCluster
      metadata: {name: demo-10}
      spec: {networkSpec: {nodeOutboundLB: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghija}}}
    expect: [{rule: azure-outbound-backend-pool-name, level: warn}]
  - create:
      <<: *AzureCluster
      metadata: {name: demo-11}
      spec: {networkSpec: {controlPlaneOutboundLB: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghija}}}
  - create:
      <<: *AzureCluster
      metadata: {name: demo-12}
      spec: {networkSpec: {controlPlaneOutboundLB: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijab}}}
    expect: [{rule: azure-control-plane-frontend-name, level: deny}]
  - create:
      <<: *AzureCluster
      metadata: {name: demo-13}
      spec: {networkSpec: {controlPlaneOutboundLB: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijab, frontendIPsCount: 0}}}
  - create:
      <<: *AzureCluster
      metadata: {name: demo-14}
      spec: {networkSpec: {additionalAPIServerLBPorts: [{name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghij}]}}
  - create:
      <<: *AzureCluster
      metadata: {name: demo-15}
      spec: {networkSpec: {additionalAPIServerLBPorts: [{name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghija}]}}
    expect: [{rule: azure-load-balancing-rule-name, level: deny}]
