title: With onLookupError deny, a deletion that cannot be checked is refused
policy: deletion-protection
settings: {onLookupError: deny}
cluster:
  - &all {apiVersion: v1, kind: Namespace, metadata: {name: default}}
steps:
  - title: A look-up for a warning refuses nothing
    create: {apiVersion: controlplane.cluster.x-k8s.io/v1beta2, kind: KubeadmControlPlane, metadata: {name: a, labels: {fleetwarden/protect: "true"}}}
    lookups: {fail: forbidden}
    expect: [{rule: lookup-failed, level: warn}]
  - delete: *all
    lookups: {fail: forbidden}
    expect: [{rule: lookup-failed, level: deny}]
  - delete: *all
    dryRun: true
    user: system:serviceaccount:hypershift:operator
    lookups: {fail: forbidden}
  - delete: *all
