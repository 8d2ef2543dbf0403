# `FLEETWARDEN_RECORD=1 make conformance` writes this file. Do not edit it.
title: "CAPZ, HyperShift's operator and a person remove an AzureMachine's finalizer"
policy: finalizer-guard
tags: [recorded]
define:
  - &v0 {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureMachine, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", finalizers: [azuremachine.infrastructure.cluster.x-k8s.io], name: workers-t64vb-cjtsn, namespace: clusters-east}, status: {conditions: [{reason: Deleted, status: "False", type: Ready}, {reason: Deleted, status: "False", type: DisksReady}, {reason: Deleted, status: "False", type: NetworkInterfacesReady}, {reason: Deleted, status: "False", type: PublicIPsReady}, {reason: Deleted, status: "False", type: VMRunning}]}}
  - &v1 {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureMachine, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", finalizers: [], name: workers-t64vb-cjtsn, namespace: clusters-east}, status: {conditions: [{reason: Deleted, status: "False", type: Ready}, {reason: Deleted, status: "False", type: DisksReady}, {reason: Deleted, status: "False", type: NetworkInterfacesReady}, {reason: Deleted, status: "False", type: PublicIPsReady}, {reason: Deleted, status: "False", type: VMRunning}]}}
  - &v2 {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureMachine, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", finalizers: [azuremachine.infrastructure.cluster.x-k8s.io], name: no-application-mmjk9-8bvft, namespace: clusters-east}, status: {conditions: [{reason: Failed, status: "False", type: Ready}, {status: "True", type: DisksReady}, {status: "True", type: NetworkInterfacesReady}, {reason: Failed, status: "False", type: PublicIPsReady}, {reason: Deleting, status: "False", type: VMRunning}]}}
  - &v3 {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureMachine, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", finalizers: [], name: no-application-mmjk9-8bvft, namespace: clusters-east}, status: {conditions: [{reason: Failed, status: "False", type: Ready}, {status: "True", type: DisksReady}, {status: "True", type: NetworkInterfacesReady}, {reason: Failed, status: "False", type: PublicIPsReady}, {reason: Deleting, status: "False", type: VMRunning}]}}
  - &v4 {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureMachine, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", finalizers: [azuremachine.infrastructure.cluster.x-k8s.io], name: win-pool-kttd8-tcgln, namespace: clusters-east}, status: {conditions: [{status: "True", type: Ready}, {status: "True", type: DisksReady}, {status: "True", type: NetworkInterfacesReady}, {status: "True", type: PublicIPsReady}, {status: "True", type: VMRunning}]}}
  - &v5 {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureMachine, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", finalizers: [], name: win-pool-kttd8-tcgln, namespace: clusters-east}, status: {conditions: [{status: "True", type: Ready}, {status: "True", type: DisksReady}, {status: "True", type: NetworkInterfacesReady}, {status: "True", type: PublicIPsReady}, {status: "True", type: VMRunning}]}}
  - &v6 {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureMachine, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", finalizers: [azuremachine.infrastructure.cluster.x-k8s.io], name: locked-vm-p9k6r-8f6js, namespace: clusters-east}, status: {conditions: [{reason: Deleting, status: "False", type: Ready}, {status: "True", type: DisksReady}, {status: "True", type: NetworkInterfacesReady}, {status: "True", type: PublicIPsReady}, {reason: Deleting, status: "False", type: VMRunning}]}}
  - &v7 {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureMachine, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", finalizers: [], name: locked-vm-p9k6r-8f6js, namespace: clusters-east}, status: {conditions: [{reason: Deleting, status: "False", type: Ready}, {status: "True", type: DisksReady}, {status: "True", type: NetworkInterfacesReady}, {status: "True", type: PublicIPsReady}, {reason: Deleting, status: "False", type: VMRunning}]}}
  - &v8 {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureMachine, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", finalizers: [azuremachine.infrastructure.cluster.x-k8s.io], name: locked-nic-h5z8p-q944m, namespace: clusters-east}, status: {conditions: [{reason: DeletionFailed, status: "False", type: Ready}, {reason: Deleted, status: "False", type: DisksReady}, {reason: DeletionFailed, status: "False", type: NetworkInterfacesReady}, {status: "True", type: PublicIPsReady}, {reason: Deleting, status: "False", type: VMRunning}]}}
  - &v9 {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureMachine, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", finalizers: [], name: locked-nic-h5z8p-q944m, namespace: clusters-east}, status: {conditions: [{reason: DeletionFailed, status: "False", type: Ready}, {reason: Deleted, status: "False", type: DisksReady}, {reason: DeletionFailed, status: "False", type: NetworkInterfacesReady}, {status: "True", type: PublicIPsReady}, {reason: Deleting, status: "False", type: VMRunning}]}}
  - &v10 {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureMachine, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", finalizers: [azuremachine.infrastructure.cluster.x-k8s.io], name: abandoned-k9w94-lgw74, namespace: clusters-east}, status: {conditions: [{reason: Failed, status: "False", type: Ready}, {status: "True", type: DisksReady}, {status: "True", type: NetworkInterfacesReady}, {reason: Failed, status: "False", type: PublicIPsReady}, {status: "True", type: VMRunning}]}}
  - &v11 {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureMachine, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", finalizers: [], name: abandoned-k9w94-lgw74, namespace: clusters-east}, status: {conditions: [{reason: Failed, status: "False", type: Ready}, {status: "True", type: DisksReady}, {status: "True", type: NetworkInterfacesReady}, {reason: Failed, status: "False", type: PublicIPsReady}, {status: "True", type: VMRunning}]}}
  - &v12 {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureMachine, metadata: {annotations: {fleetwarden/waive: finalizer-guard}, deletionTimestamp: "2026-01-01T00:00:00Z", finalizers: [azuremachine.infrastructure.cluster.x-k8s.io], name: abandoned-k9w94-lgw74, namespace: clusters-east}, status: {conditions: [{reason: Failed, status: "False", type: Ready}, {status: "True", type: DisksReady}, {status: "True", type: NetworkInterfacesReady}, {reason: Failed, status: "False", type: PublicIPsReady}, {status: "True", type: VMRunning}]}}
  - &v13 {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureMachine, metadata: {annotations: {fleetwarden/waive: finalizer-guard}, deletionTimestamp: "2026-01-01T00:00:00Z", finalizers: [], name: abandoned-k9w94-lgw74, namespace: clusters-east}, status: {conditions: [{reason: Failed, status: "False", type: Ready}, {status: "True", type: DisksReady}, {status: "True", type: NetworkInterfacesReady}, {reason: Failed, status: "False", type: PublicIPsReady}, {status: "True", type: VMRunning}]}}
  - &v14 {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureMachine, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", finalizers: [azuremachine.infrastructure.cluster.x-k8s.io], name: workers-t64vb-7zwsv, namespace: clusters-east}, status: {conditions: [{reason: Failed, status: "False", type: Ready}, {status: "True", type: DisksReady}, {status: "True", type: NetworkInterfacesReady}, {reason: Failed, status: "False", type: PublicIPsReady}, {reason: Deleting, status: "False", type: VMRunning}]}}
  - &v15 {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureMachine, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", finalizers: [], name: workers-t64vb-7zwsv, namespace: clusters-east}, status: {conditions: [{reason: Failed, status: "False", type: Ready}, {status: "True", type: DisksReady}, {status: "True", type: NetworkInterfacesReady}, {reason: Failed, status: "False", type: PublicIPsReady}, {reason: DeletionFailed, status: "False", type: VMRunning}]}}
steps:
  - old: *v0
    update: *v1
    now: "2026-01-01T00:00:01Z"
    user: "system:serviceaccount:capz-system:capz-manager"
  - old: *v2
    update: *v3
    expect: [{level: deny, rule: early-removal}]
    fieldManager: kubectl-patch
    now: "2026-01-01T00:00:04Z"
    user: "system:serviceaccount:hypershift:operator"
  - old: *v2
    update: *v3
    expect: [{level: warn, rule: orphaned-resources}]
    fieldManager: kubectl-patch
    now: "2026-01-01T00:10:04Z"
    user: "system:serviceaccount:hypershift:operator"
  - old: *v2
    update: *v3
    expect: [{level: deny, rule: early-removal}]
    fieldManager: kubectl-patch
    now: "2026-01-01T00:10:04Z"
    user: "person@example.com"
  - old: *v4
    update: *v5
    expect: [{level: deny, rule: early-removal}]
    fieldManager: kubectl-patch
    now: "2026-01-01T00:00:03Z"
    user: "system:serviceaccount:hypershift:operator"
  - old: *v4
    update: *v5
    expect: [{level: warn, rule: orphaned-resources}]
    fieldManager: kubectl-patch
    now: "2026-01-01T00:10:03Z"
    user: "system:serviceaccount:hypershift:operator"
  - old: *v4
    update: *v5
    expect: [{level: deny, rule: early-removal}]
    fieldManager: kubectl-patch
    now: "2026-01-01T00:10:03Z"
    user: "person@example.com"
  - old: *v6
    update: *v7
    expect: [{level: deny, rule: early-removal}]
    fieldManager: kubectl-patch
    now: "2026-01-01T00:00:04Z"
    user: "system:serviceaccount:hypershift:operator"
  - old: *v6
    update: *v7
    expect: [{level: warn, rule: orphaned-resources}]
    fieldManager: kubectl-patch
    now: "2026-01-01T00:10:04Z"
    user: "system:serviceaccount:hypershift:operator"
  - old: *v6
    update: *v7
    expect: [{level: deny, rule: early-removal}]
    fieldManager: kubectl-patch
    now: "2026-01-01T00:10:04Z"
    user: "person@example.com"
  - old: *v8
    update: *v9
    expect: [{level: deny, rule: early-removal}]
    fieldManager: kubectl-patch
    now: "2026-01-01T00:00:08Z"
    user: "system:serviceaccount:hypershift:operator"
  - old: *v8
    update: *v9
    expect: [{level: warn, rule: orphaned-resources}]
    fieldManager: kubectl-patch
    now: "2026-01-01T00:10:08Z"
    user: "system:serviceaccount:hypershift:operator"
  - old: *v8
    update: *v9
    expect: [{level: deny, rule: early-removal}]
    fieldManager: kubectl-patch
    now: "2026-01-01T00:10:08Z"
    user: "person@example.com"
  - old: *v10
    update: *v11
    expect: [{level: deny, rule: early-removal}]
    fieldManager: kubectl-patch
    now: "2026-01-01T00:00:00Z"
    user: "person@example.com"
  - old: *v12
    update: *v13
    expect: [{level: warn, rule: early-removal}]
    fieldManager: kubectl-patch
    now: "2026-01-01T00:00:01Z"
    user: "person@example.com"
  - old: *v14
    update: *v15
    expect: [{level: warn, rule: orphaned-resources}]
    fieldManager: kubectl-patch
    now: "2026-01-01T00:10:06Z"
    user: "system:serviceaccount:hypershift:operator"
