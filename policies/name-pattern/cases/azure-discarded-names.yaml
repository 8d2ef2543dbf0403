title: Names that CAPZ's defaulting discards are not checked
policy: name-pattern
define:
  - &AzureCluster {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureCluster}
steps:
  - create:
      <<: *AzureCluster
      metadata: {name: demo-1}
      spec: {networkSpec: {nodeOutboundLB: {frontendIPs: [{name: a b, publicIP: {name: ip.}}]}}}
  - create:
      <<: *AzureCluster
      metadata: {name: demo-2}
      spec: {networkSpec: {controlPlaneOutboundLB: {frontendIPs: [{publicIP: {name: ip.}}]}}}
  - create:
      <<: *AzureCluster
      metadata: {name: demo-3}
      spec: {controlPlaneEnabled: false, networkSpec: {apiServerLB: {name: a b}}}
  - create:
      <<: *AzureCluster
      metadata: {name: demo-4}
      spec: {controlPlaneEnabled: true, networkSpec: {apiServerLB: {name: a b}}}
    expect: [{rule: azure-api-load-balancer-name, level: deny}]
