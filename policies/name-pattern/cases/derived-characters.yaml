title: A derived name is judged by its characters as by its length
policy: name-pattern
define:
  - &infra {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, metadata: {name: demo}}
  - &hosted {apiVersion: hypershift.openshift.io/v1beta1, kind: HostedCluster, metadata: {name: demo}}
steps:
  - create: {<<: *infra, kind: AzureMachine, spec: {dataDisks: [{nameSuffix: etcd/disk}]}}
    expect: [{rule: azure-data-disk-name, level: deny, says: ["'/'", etcd-disk]}]
  - create: {<<: *infra, kind: AzureMachine, spec: {osDisk: {osType: Windows}, dataDisks: [{nameSuffix: data-}]}}
    expect: [{rule: azure-windows-data-disk-name, level: deny, says: "end with '-'"}]
  - create: {<<: *infra, kind: AzureMachine, spec: {dataDisks: [{nameSuffix: Etcd.disk_}]}}
  - create: {<<: *infra, kind: AzureCluster, spec: {networkSpec: {vnet: {peerings: [{remoteVnetName: hub vnet}]}}}}
    expect: [{rule: azure-vnet-peering-name, level: deny, says: "' '"}]
  - create: {<<: *infra, kind: AzureCluster, spec: {networkSpec: {vnet: {peerings: [{remoteVnetName: Hub.vnet}]}}}}
  - create: {<<: *infra, kind: AzureMachinePool, metadata: {name: pool.one}}
    expect: [{rule: azure-scale-set-name-dots, level: warn}]
  - create: {<<: *infra, kind: GCPCluster, spec: {loadBalancer: {apiServerInstanceGroupTagOverride: api_server}}}
    expect: [{rule: gcp-instance-group-tag, level: deny, says: api-server}]
  - create: {<<: *infra, kind: GCPCluster, spec: {loadBalancer: {apiServerInstanceGroupTagOverride: "1"}}}
  - create: {<<: *hosted, spec: {infraID: Demo_1}}
    expect: [{rule: hypershift-infra-id, level: deny, says: demo-1}]
  - create: {<<: *hosted, spec: {infraID: demo-1}}
  - create: {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: db.one}}
  - check: {}
    expect:
      - {rule: statefulset-name-dots, level: deny}
      - {rule: azure-scale-set-name-dots, level: warn}
