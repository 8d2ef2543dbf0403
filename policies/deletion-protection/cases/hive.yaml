title: Hive's claims, pools and machine pools
policy: deletion-protection
define:
  - &on {fleetwarden/protect: "true"}
  - &deployment {apiVersion: hive.openshift.io/v1, kind: ClusterDeployment}
  - &claim {apiVersion: hive.openshift.io/v1, kind: ClusterClaim}
  - &ns {apiVersion: v1, kind: Namespace}
cluster:
  - &pool {apiVersion: hive.openshift.io/v1, kind: ClusterPool, metadata: {name: ci, namespace: pools}}
  - &kims {<<: *claim, metadata: {name: kim, namespace: pools}}
  - {<<: *claim, metadata: {name: ada, namespace: pools, labels: *on}}
  - <<: *deployment
    metadata: {name: ci-a, namespace: ci-a, labels: *on}
    spec: {clusterPoolRef: {namespace: pools, poolName: ci, claimName: kim}}
  - &adas
    <<: *deployment
    metadata: {name: ci-b, namespace: ci-b}
    spec: {clusterPoolRef: {namespace: pools, poolName: ci, claimName: ada}}
  - &workers
    apiVersion: hive.openshift.io/v1
    kind: MachinePool
    metadata: {name: ci-a-worker, namespace: ci-a}
    spec: {clusterDeploymentRef: {name: ci-a}, replicas: 3}
  - &adas-namespace {<<: *ns, metadata: {name: ci-b}}
steps:
  - delete: *kims
    expect: [{rule: holds-protected, level: deny, says: ClusterDeployment ci-a/ci-a}]
  - delete: *workers
    expect: [{rule: part-of-protected, level: deny}]
  - delete: *adas
    expect: [{rule: part-of-protected, level: deny, says: ClusterClaim pools/ada}]
  - delete: *adas-namespace
    expect: [{rule: holds-protected, level: deny, says: a part of ClusterClaim pools/ada}]
  - title: A pool leaves the clusters that are claimed
    delete: *pool
    dryRun: true
  - create:
      <<: *deployment
      metadata: {name: ci-c, namespace: ci-c, labels: *on}
      spec: {clusterPoolRef: {namespace: pools, poolName: ci}}
  - delete: *pool
    expect: [{rule: holds-protected, level: deny, says: ClusterDeployment ci-c/ci-c}]
