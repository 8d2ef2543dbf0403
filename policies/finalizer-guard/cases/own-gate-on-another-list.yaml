title: A gate on another list does not replace the preset
policy: finalizer-guard
settings:
  resources: [{kind: Namespace, gates: [{id: only-controller, finalizer: kubernetes, alternatives: [{controller: namespace}]}]}]
cluster:
  - {apiVersion: v1, kind: Namespace, metadata: {name: shop, deletionTimestamp: 2025-12-31T23:00:00Z}, spec: {finalizers: [kubernetes]}, status: {conditions: [{type: NamespaceContentRemaining, status: "True"}]}}
steps:
  - patch: {apiVersion: v1, kind: Namespace, metadata: {name: shop}, spec: {finalizers: []}}
    subResource: finalize
    expect: [{rule: early-removal, level: deny}]
