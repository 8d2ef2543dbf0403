title: A stuck namespace is reported with its spec finalizer and its blocker
policy: deletion-conditions
cluster:
  - apiVersion: v1
    kind: Namespace
    metadata: {name: shop, deletionTimestamp: 2025-12-30T00:00:00Z}
    spec: {finalizers: [kubernetes]}
    status: {conditions: [{type: NamespaceDeletionContentFailure, status: "False", reason: ContentDeleted}, {type: NamespaceFinalizersRemaining, status: "True", reason: SomeFinalizersRemain}]}
steps:
  - check: {}
    expect:
      - {rule: stuck-deletion, level: deny, says: ["kubernetes", "NamespaceFinalizersRemaining=True", "2d"]}
