title: A machine that never got an instance can be released, as in cluster-api-provider-digitalocean#218
policy: finalizer-guard
settings:
  resources:
    - kind: infrastructure.cluster.x-k8s.io/DOMachine
      states:
        - {name: never-provisioned, field: spec.providerID, absent: true}
      gates:
        - id: droplet-leak
          finalizer: domachine.infrastructure.cluster.x-k8s.io
          leaks: the droplet
          alternatives:
            - users: system:serviceaccount:capdo-system:*
            - require: never-provisioned
define:
  - &it {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: DOMachine, metadata: {name: worker-1}}
cluster:
  - <<: *it
    metadata:
      name: worker-1
      finalizers: [domachine.infrastructure.cluster.x-k8s.io]
      deletionTimestamp: 2025-12-31T23:45:00Z
  - <<: *it
    metadata:
      name: provisioned
      finalizers: [domachine.infrastructure.cluster.x-k8s.io]
      deletionTimestamp: 2025-12-31T23:45:00Z
    spec: {providerID: "digitalocean://42"}
steps:
  - patch: {<<: *it, metadata: {name: worker-1, finalizers: null}}
    user: alice@example.com
  - patch: {<<: *it, metadata: {name: provisioned, finalizers: null}}
    user: alice@example.com
    expect:
      - {rule: droplet-leak, level: deny, says: ["spec.providerID"]}
  - patch: {<<: *it, metadata: {name: provisioned, annotations: {fleetwarden/waive: finalizer-guard}}}
  - patch: {<<: *it, metadata: {name: provisioned, finalizers: null}}
    user: alice@example.com
    expect:
      - {rule: droplet-leak, level: warn}
