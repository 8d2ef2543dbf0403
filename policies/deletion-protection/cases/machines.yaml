title: Nobody deletes a pool's machines all at once, and only a controller a control plane's
policy: deletion-protection
define:
  - &on {fleetwarden/protect: "true"}
  - &cluster {apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster}
  - &set {apiVersion: cluster.x-k8s.io/v1beta2, kind: MachineSet}
  - &machine {apiVersion: cluster.x-k8s.io/v1beta2, kind: Machine}
  - &owned [{apiVersion: cluster.x-k8s.io/v1beta2, kind: MachineDeployment, name: workers, controller: true}]
  - &control {cluster.x-k8s.io/cluster-name: prod, cluster.x-k8s.io/control-plane: ""}
cluster:
  - {<<: *cluster, metadata: {name: prod, labels: *on}}
  - {<<: *cluster, metadata: {name: dev}}
  - {apiVersion: cluster.x-k8s.io/v1beta2, kind: MachineDeployment, metadata: {name: workers}, spec: {clusterName: prod, replicas: 3}}
  - &current {<<: *set, metadata: {name: current, ownerReferences: *owned}, spec: {clusterName: prod, replicas: 3}}
  - &former {<<: *set, metadata: {name: former, labels: *on, ownerReferences: *owned}, spec: {clusterName: prod, replicas: 0}}
  - &worker {<<: *machine, metadata: {name: worker, labels: {cluster.x-k8s.io/cluster-name: prod}}}
  - &first {<<: *machine, metadata: {name: first, labels: *control}}
  - &second {<<: *machine, metadata: {name: second, labels: *control}}
  - &vm {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureMachine, metadata: {name: first, labels: *control}}
  - &other {<<: *machine, metadata: {name: other, labels: {<<: *control, cluster.x-k8s.io/cluster-name: dev}}}
  - &etcd
    apiVersion: rke-machine.cattle.io/v1
    kind: Amazonec2Machine
    metadata: {name: etcd, labels: {cluster.x-k8s.io/cluster-name: prod, rke.cattle.io/etcd-role: "true"}}
  - &generated
    apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
    kind: KubeadmConfigTemplate
    metadata: {name: generated, labels: {cluster.x-k8s.io/cluster-name: prod, topology.cluster.x-k8s.io/owned: ""}}
  - &written
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: AzureMachineTemplate
    metadata: {name: written, labels: {cluster.x-k8s.io/cluster-name: prod}}
steps:
  - delete: *etcd
    expect: [{rule: part-of-protected, level: deny}]
  - delete: *second
    user: system:serviceaccount:argocd:argocd-server
    expect: [{rule: part-of-protected, level: deny}]
  - delete: *generated
    expect: [{rule: part-of-protected, level: deny, says: a generated template}]
  - delete: *written
  - delete: *current
    expect: [{rule: part-of-protected, level: deny}]
  - delete: *former
  - delete: *worker
  - delete: *other
  - delete: *first
    expect: [{rule: part-of-protected, level: deny, says: [a control plane machine, first -n default fleetwarden/protect=false]}]
  - delete: *vm
    expect: [{rule: part-of-protected, level: deny}]
  - delete: *second
    user: system:serviceaccount:rke2-control-plane-system:rke2-control-plane-manager
  - patch: {<<: *machine, metadata: {name: first, labels: {fleetwarden/protect: "false"}}}
  - delete: *first
