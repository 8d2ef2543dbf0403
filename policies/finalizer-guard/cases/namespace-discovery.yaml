title: A namespace whose content could not be listed is not finalized by hand
policy: finalizer-guard
define:
  - &Namespace {apiVersion: v1, kind: Namespace, metadata: {name: shop}}
cluster:
  - {<<: *Namespace, metadata: {name: shop, deletionTimestamp: 2025-12-31T23:00:00Z}, spec: {finalizers: [kubernetes]}}
steps:
  - status: {<<: *Namespace, status: {conditions: [{type: NamespaceDeletionDiscoveryFailure, status: "True"}]}}
  - &finalize
    patch: {<<: *Namespace, spec: {finalizers: []}}
    subResource: finalize
    expect: [{rule: early-removal, level: deny, says: kubectl annotate namespace shop fleetwarden/waive}]
  - status: {<<: *Namespace, status: {conditions: [{type: NamespaceDeletionGroupVersionParsingFailure, status: "True"}]}}
  - *finalize
