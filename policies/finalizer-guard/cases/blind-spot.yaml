title: A controller that lets go too early cannot be seen, as in machine-controller#345
policy: finalizer-guard
settings:
  resources:
    - kind: cluster.k8s.io/Machine
      gates:
        - id: instance-leak
          finalizer: machine-delete-finalizer
          alternatives:
            - users: system:serviceaccount:kube-system:machine-controller
define:
  - &it {apiVersion: cluster.k8s.io/v1alpha1, kind: Machine, metadata: {name: worker-1}}
cluster:
  - <<: *it
    metadata:
      name: worker-1
      finalizers: [machine-delete-finalizer]
      deletionTimestamp: 2025-12-31T23:45:00Z
steps:
  - patch: {<<: *it, metadata: {name: worker-1, finalizers: null}}
    user: alice@example.com
    expect:
      - {rule: instance-leak, level: deny}
  - patch: {<<: *it, metadata: {name: worker-1, finalizers: null}}
    user: system:serviceaccount:kube-system:machine-controller
