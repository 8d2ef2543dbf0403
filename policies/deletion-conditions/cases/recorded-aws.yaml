# `FLEETWARDEN_RECORD=1 make conformance` writes this file. Do not edit it.
title: "CAPA's own moves of InstanceReady pass, through refused credentials and lost instances"
policy: deletion-conditions
tags: [recorded]
define:
  - &v0 {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSMachine, metadata: {name: control-plane, namespace: external}}
  - &v1 {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSMachine, metadata: {name: control-plane, namespace: external}, status: {conditions: [{reason: InstanceProvisionStarted, status: "False", type: InstanceReady}]}}
  - &v2 {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSMachine, metadata: {name: control-plane, namespace: external}, status: {conditions: [{reason: InstanceNotReady, status: "False", type: InstanceReady}]}}
  - &v3 {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSMachine, metadata: {name: control-plane, namespace: external}, status: {conditions: [{status: "True", type: InstanceReady}]}}
  - &v4 {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSMachine, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", name: workers-d4sh8-4f4wg, namespace: external}, status: {conditions: [{status: "True", type: InstanceReady}]}}
  - &v5 {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSMachine, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", name: workers-d4sh8-4f4wg, namespace: external}, status: {conditions: [{reason: Deleting, status: "False", type: InstanceReady}]}}
  - &v6 {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSMachine, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", name: workers-d4sh8-4f4wg, namespace: external}, status: {conditions: [{reason: Deleted, status: "False", type: InstanceReady}]}}
  - &v7 {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSMachine, metadata: {name: terminated, namespace: external}, status: {conditions: [{status: "True", type: InstanceReady}]}}
  - &v8 {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSMachine, metadata: {name: terminated, namespace: external}, status: {conditions: [{reason: InstanceTerminated, status: "False", type: InstanceReady}]}}
  - &v9 {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSMachine, metadata: {name: forgotten, namespace: external}, status: {conditions: [{status: "True", type: InstanceReady}]}}
  - &v10 {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSMachine, metadata: {name: forgotten, namespace: external}, status: {conditions: [{reason: InstanceNotFound, status: Unknown, type: InstanceReady}]}}
  - &v11 {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSMachine, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", name: forbidden, namespace: external}, status: {conditions: [{reason: Deleting, status: "False", type: InstanceReady}]}}
  - &v12 {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSMachine, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", name: forbidden, namespace: external}, status: {conditions: [{reason: DeletingFailed, status: "False", type: InstanceReady}]}}
  - &v13 {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSMachine, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", name: revoked, namespace: external}, status: {conditions: [{reason: InstanceNotFound, status: Unknown, type: InstanceReady}]}}
  - &v14 {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSMachine, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", name: revoked, namespace: external}, status: {conditions: [{reason: Deleting, status: "False", type: InstanceReady}]}}
steps:
  - old: *v0
    update: *v1
    subResource: status
    user: "system:serviceaccount:capa-system:capa-controller-manager"
  - old: *v1
    update: *v2
    subResource: status
    user: "system:serviceaccount:capa-system:capa-controller-manager"
  - old: *v2
    update: *v3
    subResource: status
    user: "system:serviceaccount:capa-system:capa-controller-manager"
  - old: *v4
    update: *v5
    now: "2026-01-01T00:00:00Z"
    subResource: status
    user: "system:serviceaccount:capa-system:capa-controller-manager"
  - old: *v5
    update: *v6
    now: "2026-01-01T00:00:00Z"
    subResource: status
    user: "system:serviceaccount:capa-system:capa-controller-manager"
  - old: *v7
    update: *v8
    subResource: status
    user: "system:serviceaccount:capa-system:capa-controller-manager"
  - old: *v9
    update: *v10
    subResource: status
    user: "system:serviceaccount:capa-system:capa-controller-manager"
  - old: *v11
    update: *v12
    now: "2026-01-01T00:00:01Z"
    subResource: status
    user: "system:serviceaccount:capa-system:capa-controller-manager"
  - old: *v12
    update: *v11
    now: "2026-01-01T00:00:01Z"
    subResource: status
    user: "system:serviceaccount:capa-system:capa-controller-manager"
  - old: *v13
    update: *v14
    now: "2026-01-01T00:00:05Z"
    subResource: status
    user: "system:serviceaccount:capa-system:capa-controller-manager"
