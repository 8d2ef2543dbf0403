title: The break-glass holds when a write to /finalize does not repeat it
policy: finalizer-guard
steps:
  - update: {apiVersion: v1, kind: Namespace, metadata: {name: shop, deletionTimestamp: 2025-12-31T23:00:00Z}, spec: {finalizers: []}, status: &s {conditions: [{type: NamespaceContentRemaining, status: "True"}]}}
    old: {apiVersion: v1, kind: Namespace, metadata: {name: shop, deletionTimestamp: 2025-12-31T23:00:00Z, annotations: {fleetwarden/waive: finalizer-guard}}, spec: {finalizers: [kubernetes]}, status: *s}
    subResource: finalize
    expect: [{rule: early-removal, level: warn}]
