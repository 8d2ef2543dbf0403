title: Without RBAC for a list, the write goes on at once and the grant is named
policy: ha-pdb
define:
  - &deployment {apiVersion: apps/v1, kind: Deployment}
steps:
  - create:
      <<: *deployment
      metadata: {name: web, namespace: shop}
      spec: {replicas: 2, template: {metadata: {labels: {app: web}}}}
    lookups: {fail: forbidden}
    expect:
      - rule: lookup-failed
        level: warn
        says: ["system:serviceaccount:kubewarden:policy-server", "get, list and watch on poddisruptionbudgets.policy"]
