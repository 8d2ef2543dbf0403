title: An operator's own blocking budget only warns
policy: ha-pdb
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: osd}
    spec: {replicas: 3, template: {metadata: {labels: {app: osd}}}}
steps:
  - apply:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: osd}
      spec: {maxUnavailable: 0, selector: {matchLabels: {app: osd}}, unhealthyPodEvictionPolicy: AlwaysAllow}
    expect: [{rule: blocks-drain, level: deny}]
  - apply:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata:
        name: osd
        ownerReferences: [{apiVersion: ceph.rook.io/v1, kind: CephCluster, name: ceph, controller: true}]
      spec: {maxUnavailable: 0, selector: {matchLabels: {app: osd}}, unhealthyPodEvictionPolicy: AlwaysAllow}
    expect: [{rule: blocks-drain, level: warn, says: "Rook manages it. `fleetwarden can-drain` says whether a drain would end. Its owner is CephCluster ceph"}]
  - check: {}
    expect: [{rule: blocks-drain, level: deny, says: Leave the budget as it is}]
