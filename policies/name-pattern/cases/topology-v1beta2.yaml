title: A topology's pools are judged when they are added
policy: name-pattern
define:
  - &cluster {apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster}
  - &gcp {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, name: a}
  - &class {classRef: {name: gcp}}
cluster:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: ClusterClass
    metadata: {name: gcp}
    spec:
      infrastructure: {templateRef: {<<: *gcp, kind: GCPClusterTemplate}}
      workers:
        machineDeployments:
          - class: vm
            infrastructure: {templateRef: {<<: *gcp, kind: GCPMachineTemplate}}
            naming: {template: "{{ .machineDeployment.topologyName }}-{{ .random }}"}
        machinePools:
          - {class: group, infrastructure: {templateRef: {<<: *gcp, kind: GCPMachinePoolTemplate}}}
  - <<: *cluster
    metadata: {name: old}
    spec:
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: GCPCluster, name: old}
      topology: {<<: *class, workers: {machineDeployments: [{class: vm, name: 1st}]}}
steps:
  - create: {<<: *cluster, metadata: {name: 7up}, spec: {topology: *class}}
    expect: [{rule: gcp-load-balancer-name, level: deny}]
  - create: {<<: *cluster, metadata: {name: prod}, spec: {topology: {<<: *class, workers: {machineDeployments: [{class: vm, name: small}]}}}}
  - patch: {<<: *cluster, metadata: {name: prod}, spec: {topology: {workers: {machineDeployments: [{class: vm, name: 2xl}]}}}}
    expect: [{rule: gcp-machine-prefix, level: deny, says: Give the pool another name}]
  - patch: {<<: *cluster, metadata: {name: prod}, spec: {topology: {workers: {machinePools: [{class: group, name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}]}}}}
  - patch: {<<: *cluster, metadata: {name: prod}, spec: {topology: {workers: {machinePools: [{class: group, name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}]}}}}
    expect: [{rule: gcp-managed-instance-group-name, level: deny}, {rule: gcp-base-instance-name, level: deny}]
  # A pool that is there can still be resized.
  - patch: {<<: *cluster, metadata: {name: old}, spec: {topology: {workers: {machineDeployments: [{class: vm, name: 1st, replicas: 0}]}}}}
  - check: {}
