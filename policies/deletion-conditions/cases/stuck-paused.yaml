title: A deletion that an annotation pauses is reported as paused
policy: deletion-conditions
steps:
  - audit:
      apiVersion: cluster.x-k8s.io/v1beta1
      kind: Machine
      metadata:
        name: a
        finalizers: [machine.cluster.x-k8s.io]
        deletionTimestamp: 2025-12-31T20:00:00Z
        annotations: {cluster.x-k8s.io/paused: ""}
    expect:
      - {rule: stuck-deletion, level: deny, says: [with the annotation cluster.x-k8s.io/paused., Find out why it is paused]}
  - audit:
      apiVersion: eks.aws.m.upbound.io/v1beta1
      kind: Cluster
      metadata:
        name: a
        finalizers: [finalizer.managedresource.crossplane.io]
        deletionTimestamp: 2025-12-31T20:00:00Z
        annotations: {crossplane.io/paused: "true"}
    expect:
      - {rule: stuck-deletion, level: deny, says: [with the annotation crossplane.io/paused., Find out why it is paused]}
