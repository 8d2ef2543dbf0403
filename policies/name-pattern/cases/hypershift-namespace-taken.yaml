title: A HostedCluster may not get the control plane namespace of another
policy: name-pattern
define:
  - &hosted {apiVersion: hypershift.openshift.io/v1beta1, kind: HostedCluster}
cluster:
  - &first {<<: *hosted, metadata: {namespace: team-a, name: prod, creationTimestamp: 2025-01-01T00:00:00Z}}
  - {<<: *hosted, metadata: {namespace: team-b, name: prod, deletionTimestamp: 2025-06-01T00:00:00Z, finalizers: [a]}}
steps:
  - create: &second {<<: *hosted, metadata: {namespace: team, name: a-prod, creationTimestamp: 2025-02-01T00:00:00Z}}
    expect: &taken [{rule: hypershift-namespace, level: deny, says: 'HostedCluster team-a/prod already has the control plane namespace "team-a-prod"'}]
  - create: {<<: *hosted, metadata: {namespace: team, name: b-prod}}
    expect: [{rule: hypershift-namespace, level: warn, says: wait until it is gone}]
  - create: {<<: *hosted, metadata: {namespace: team, name: a-stage}}
  - {audit: *second, expect: *taken}
  - audit: *first
