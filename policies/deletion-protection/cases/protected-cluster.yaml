title: A labelled cluster is deleted only after its label is taken off
policy: deletion-protection
tags: [sample]
define:
  - &on {fleetwarden/protect: "true"}
  - &cluster {apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster}
cluster:
  - {<<: *cluster, metadata: {name: prod, namespace: fleet, labels: *on}}
  - {<<: *cluster, metadata: {name: dev, namespace: fleet}}
steps:
  - delete: &prod {<<: *cluster, metadata: {name: prod, namespace: fleet}}
    expect:
      - rule: protected
        level: deny
        says: [machines and cloud resources, "run: kubectl label cluster.cluster.x-k8s.io prod -n fleet fleetwarden/protect-"]
  - delete: *prod
    user: system:serviceaccount:argocd:argocd-application-controller
    expect: [{rule: protected, level: deny}]
  - delete: {<<: *cluster, metadata: {name: dev, namespace: fleet}}
  - patch: {<<: *cluster, metadata: {name: prod, namespace: fleet, labels: {fleetwarden/protect: null}}}
    user: alice@example.com
    expect: [{rule: protection-removed, level: warn, says: alice@example.com}]
  - delete: *prod
