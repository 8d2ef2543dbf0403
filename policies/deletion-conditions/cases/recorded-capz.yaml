# `FLEETWARDEN_RECORD=1 make conformance` writes this file. Do not edit it.
title: "CAPZ deletes machines while Azure refuses, and after it relents"
policy: deletion-conditions
tags: [recorded]
define:
  - &v0 {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureMachine, metadata: {name: win-pool-kttd8-tcgln, namespace: clusters-east}}
  - &v1 {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureMachine, metadata: {name: win-pool-kttd8-tcgln, namespace: clusters-east}, status: {conditions: [{reason: Creating, status: "False", type: VMRunning}]}}
  - &v2 {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureMachine, metadata: {name: win-pool-kttd8-tcgln, namespace: clusters-east}, status: {conditions: [{status: "True", type: VMRunning}]}}
  - &v3 {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureMachine, metadata: {name: workers-t64vb-cjtsn, namespace: clusters-east}, status: {conditions: [{status: "True", type: VMRunning}]}}
  - &v4 {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureMachine, metadata: {name: workers-t64vb-cjtsn, namespace: clusters-east}, status: {conditions: [{reason: Failed, status: "False", type: VMRunning}]}}
  - &v5 {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureMachine, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", name: workers-t64vb-cjtsn, namespace: clusters-east}, status: {conditions: [{reason: Failed, status: "False", type: VMRunning}]}}
  - &v6 {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureMachine, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", name: workers-t64vb-cjtsn, namespace: clusters-east}, status: {conditions: [{reason: Deleting, status: "False", type: VMRunning}]}}
  - &v7 {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureMachine, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", name: workers-t64vb-cjtsn, namespace: clusters-east}, status: {conditions: [{reason: Deleted, status: "False", type: VMRunning}]}}
  - &v8 {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureMachine, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", name: no-application-mmjk9-8bvft, namespace: clusters-east}, status: {conditions: [{status: "True", type: VMRunning}]}}
  - &v9 {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureMachine, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", name: no-application-mmjk9-8bvft, namespace: clusters-east}, status: {conditions: [{reason: Deleting, status: "False", type: VMRunning}]}}
  - &v10 {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureMachine, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", name: no-application-mmjk9-8bvft, namespace: clusters-east}, status: {conditions: [{reason: DeletionFailed, status: "False", type: VMRunning}]}}
  - &v11 {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureMachine, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", name: locked-nic-h5z8p-q944m, namespace: clusters-east}, status: {conditions: [{reason: Deleted, status: "False", type: VMRunning}]}}
  - &v12 {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureMachine, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", name: locked-nic-h5z8p-q944m, namespace: clusters-east}, status: {conditions: [{reason: Deleting, status: "False", type: VMRunning}]}}
  - &v13 {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureMachine, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", name: workers-t64vb-7zwsv, namespace: clusters-east}, status: {conditions: [{reason: Deleting, status: "False", type: VMRunning}]}}
  - &v14 {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureMachine, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", name: workers-t64vb-7zwsv, namespace: clusters-east}, status: {conditions: [{reason: DeletionFailed, status: "False", type: VMRunning}]}}
  - &v15 {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureMachine, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", name: workers-t64vb-98dqr, namespace: clusters-east}, status: {conditions: [{reason: DeletionFailed, status: "False", type: VMRunning}]}}
  - &v16 {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureMachine, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", name: workers-t64vb-98dqr, namespace: clusters-east}, status: {conditions: [{status: "True", type: VMRunning}]}}
steps:
  - old: *v0
    update: *v1
    subResource: status
    user: "system:serviceaccount:capz-system:capz-manager"
  - old: *v1
    update: *v2
    subResource: status
    user: "system:serviceaccount:capz-system:capz-manager"
  - old: *v3
    update: *v4
    subResource: status
    user: "system:serviceaccount:capz-system:capz-manager"
  - old: *v5
    update: *v6
    now: "2026-01-01T00:00:01Z"
    subResource: status
    user: "system:serviceaccount:capz-system:capz-manager"
  - old: *v6
    update: *v7
    now: "2026-01-01T00:00:01Z"
    subResource: status
    user: "system:serviceaccount:capz-system:capz-manager"
  - old: *v8
    update: *v9
    now: "2026-01-01T00:00:01Z"
    subResource: status
    user: "system:serviceaccount:capz-system:capz-manager"
  - old: *v9
    update: *v10
    now: "2026-01-01T00:00:02Z"
    subResource: status
    user: "system:serviceaccount:capz-system:capz-manager"
  - old: *v10
    update: *v9
    now: "2026-01-01T00:00:02Z"
    subResource: status
    user: "system:serviceaccount:capz-system:capz-manager"
  - old: *v11
    update: *v12
    now: "2026-01-01T00:00:05Z"
    subResource: status
    user: "system:serviceaccount:capz-system:capz-manager"
  - old: *v13
    update: *v14
    fieldManager: kubectl-patch
    now: "2026-01-01T00:10:06Z"
    user: "system:serviceaccount:hypershift:operator"
  - old: *v15
    update: *v16
    expect: [{level: deny, rule: running-after-delete}]
    fieldManager: kubectl-patch
    now: "2026-01-01T00:10:06Z"
    subResource: status
    user: "system:serviceaccount:capz-system:capz-manager"
