title: A person may not finalize a namespace that still has content
policy: finalizer-guard
cluster:
  - apiVersion: v1
    kind: Namespace
    metadata: {name: blocked, deletionTimestamp: 2025-12-31T23:45:00Z}
    spec: {finalizers: [kubernetes]}
    status: {conditions: [{type: NamespaceContentRemaining, status: "True", reason: SomeResourcesRemain}]}
  - apiVersion: v1
    kind: Namespace
    metadata: {name: empty, deletionTimestamp: 2025-12-31T23:45:00Z}
    spec: {finalizers: [kubernetes]}
    status: {conditions: [{type: NamespaceContentRemaining, status: "False", reason: ContentRemoved}]}
  - apiVersion: v1
    kind: Namespace
    metadata: {name: active}
    spec: {finalizers: [kubernetes]}
    status: {conditions: []}
  - apiVersion: v1
    kind: Namespace
    metadata: {name: waived, deletionTimestamp: 2025-12-31T23:45:00Z, annotations: {fleetwarden/waive: finalizer-guard}}
    spec: {finalizers: [kubernetes]}
    status: {conditions: [{type: NamespaceContentRemaining, status: "True", reason: SomeResourcesRemain}]}
steps:
  - patch: {apiVersion: v1, kind: Namespace, metadata: {name: blocked}, spec: {finalizers: []}}
    subResource: finalize
    user: alice@example.com
    expect:
      - {rule: early-removal, level: deny, says: ["NamespaceContentRemaining=True/SomeResourcesRemain", "kubectl annotate namespace blocked fleetwarden/waive=finalizer-guard"]}
  - patch: {apiVersion: v1, kind: Namespace, metadata: {name: blocked}, spec: {finalizers: []}}
    subResource: finalize
    user: system:serviceaccount:tools:janitor
    dryRun: true
    expect:
      - {rule: unverified-remover, level: warn}
  - patch: {apiVersion: v1, kind: Namespace, metadata: {name: blocked}, spec: {finalizers: []}}
    subResource: finalize
    user: system:kube-controller-manager
    dryRun: true
  - patch: {apiVersion: v1, kind: Namespace, metadata: {name: blocked}, spec: {finalizers: []}}
    subResource: finalize
    user: system:serviceaccount:kube-system:namespace-controller
  - patch: {apiVersion: v1, kind: Namespace, metadata: {name: empty}, spec: {finalizers: []}}
    subResource: finalize
    user: alice@example.com
  - patch: {apiVersion: v1, kind: Namespace, metadata: {name: active}, spec: {finalizers: []}}
    subResource: finalize
    user: alice@example.com
    expect:
      - {rule: removed-before-deletion, level: warn}
  - patch: {apiVersion: v1, kind: Namespace, metadata: {name: waived}, spec: {finalizers: []}}
    subResource: finalize
    user: alice@example.com
    expect:
      - {rule: early-removal, level: warn}
