# `FLEETWARDEN_RECORD=1 make conformance` writes this file. Do not edit it.
title: "CAPA removes its own finalizers, and a person needs the break-glass"
policy: finalizer-guard
tags: [recorded]
define:
  - &v0 {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSMachine, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", finalizers: [awsmachine.infrastructure.cluster.x-k8s.io], name: workers-d4sh8-4f4wg, namespace: external}, status: {conditions: [{reason: Deleted, status: "False", type: InstanceReady}]}}
  - &v1 {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSMachine, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", finalizers: [], name: workers-d4sh8-4f4wg, namespace: external}, status: {conditions: [{reason: Deleted, status: "False", type: InstanceReady}]}}
  - &v2 {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSMachine, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", finalizers: [awsmachine.infrastructure.cluster.x-k8s.io], name: terminated, namespace: external}, status: {conditions: [{reason: InstanceTerminated, status: "False", type: InstanceReady}]}}
  - &v3 {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSMachine, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", finalizers: [], name: terminated, namespace: external}, status: {conditions: [{reason: InstanceTerminated, status: "False", type: InstanceReady}]}}
  - &v4 {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSMachine, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", finalizers: [awsmachine.infrastructure.cluster.x-k8s.io], name: forgotten, namespace: external}, status: {conditions: [{reason: InstanceNotFound, status: Unknown, type: InstanceReady}]}}
  - &v5 {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSMachine, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", finalizers: [], name: forgotten, namespace: external}, status: {conditions: [{reason: InstanceNotFound, status: Unknown, type: InstanceReady}]}}
  - &v6 {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSCluster, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", finalizers: [awscluster.infrastructure.cluster.x-k8s.io], name: east.thirteen-aws, namespace: external}}
  - &v7 {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSCluster, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", finalizers: [], name: east.thirteen-aws, namespace: external}}
  - &v8 {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSMachine, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", finalizers: [awsmachine.infrastructure.cluster.x-k8s.io], name: stripped, namespace: external}, status: {conditions: [{reason: InstanceNotFound, status: Unknown, type: InstanceReady}]}}
  - &v9 {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSMachine, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", finalizers: [], name: stripped, namespace: external}, status: {conditions: [{reason: InstanceNotFound, status: Unknown, type: InstanceReady}]}}
  - &v10 {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSMachine, metadata: {annotations: {fleetwarden/waive: finalizer-guard}, deletionTimestamp: "2026-01-01T00:00:00Z", finalizers: [awsmachine.infrastructure.cluster.x-k8s.io], name: stripped, namespace: external}, status: {conditions: [{reason: InstanceNotFound, status: Unknown, type: InstanceReady}]}}
  - &v11 {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSMachine, metadata: {annotations: {fleetwarden/waive: finalizer-guard}, deletionTimestamp: "2026-01-01T00:00:00Z", finalizers: [], name: stripped, namespace: external}, status: {conditions: [{reason: InstanceNotFound, status: Unknown, type: InstanceReady}]}}
  - &v12 {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSCluster, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", finalizers: [awscluster.infrastructure.cluster.x-k8s.io], name: south-aws, namespace: external}}
  - &v13 {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSCluster, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", finalizers: [], name: south-aws, namespace: external}}
  - &v14 {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSCluster, metadata: {annotations: {fleetwarden/waive: finalizer-guard}, deletionTimestamp: "2026-01-01T00:00:00Z", finalizers: [awscluster.infrastructure.cluster.x-k8s.io], name: south-aws, namespace: external}}
  - &v15 {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSCluster, metadata: {annotations: {fleetwarden/waive: finalizer-guard}, deletionTimestamp: "2026-01-01T00:00:00Z", finalizers: [], name: south-aws, namespace: external}}
steps:
  - old: *v0
    update: *v1
    now: "2026-01-01T00:00:01Z"
    user: "system:serviceaccount:capa-system:capa-controller-manager"
  - old: *v2
    update: *v3
    now: "2026-01-01T00:00:00Z"
    user: "system:serviceaccount:capa-system:capa-controller-manager"
  - old: *v4
    update: *v5
    now: "2026-01-01T00:00:00Z"
    user: "system:serviceaccount:capa-system:capa-controller-manager"
  - old: *v6
    update: *v7
    now: "2026-01-01T00:00:04Z"
    user: "system:serviceaccount:capa-system:capa-controller-manager"
  - old: *v8
    update: *v9
    expect: [{level: deny, rule: early-removal}]
    fieldManager: kubectl-patch
    now: "2026-01-01T00:00:01Z"
    user: "person@example.com"
  - old: *v10
    update: *v11
    expect: [{level: warn, rule: early-removal}]
    fieldManager: kubectl-patch
    now: "2026-01-01T00:00:02Z"
    user: "person@example.com"
  - old: *v12
    update: *v13
    expect: [{level: deny, rule: finalizer-stripped}]
    fieldManager: kubectl-patch
    now: "2026-01-01T00:00:02Z"
    user: "person@example.com"
  - old: *v14
    update: *v15
    expect: [{level: warn, rule: finalizer-stripped}]
    fieldManager: kubectl-patch
    now: "2026-01-01T00:00:03Z"
    user: "person@example.com"
