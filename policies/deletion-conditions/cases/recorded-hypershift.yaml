# `FLEETWARDEN_RECORD=1 make conformance` writes this file. Do not edit it.
title: "The Cluster API of a hosted control plane deletes Machines and Clusters"
policy: deletion-conditions
tags: [recorded]
define:
  - &v0 {apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, metadata: {name: east, namespace: clusters-east}}
  - &v1 {apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, metadata: {name: east, namespace: clusters-east}, status: {conditions: [{reason: NotDeleting, status: "False", type: Deleting}]}}
  - &v2 {apiVersion: cluster.x-k8s.io/v1beta2, kind: Machine, metadata: {name: spare-52hv6-6c8gp, namespace: clusters-east}}
  - &v3 {apiVersion: cluster.x-k8s.io/v1beta2, kind: Machine, metadata: {name: spare-52hv6-6c8gp, namespace: clusters-east}, status: {conditions: [{reason: NotDeleting, status: "False", type: Deleting}]}}
  - &v4 {apiVersion: cluster.x-k8s.io/v1beta2, kind: Machine, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", name: spare-52hv6-6c8gp, namespace: clusters-east}, status: {conditions: [{reason: NotDeleting, status: "False", type: Deleting}]}}
  - &v5 {apiVersion: cluster.x-k8s.io/v1beta2, kind: Machine, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", name: spare-52hv6-6c8gp, namespace: clusters-east}, status: {conditions: [{reason: WaitingForInfrastructureDeletion, status: "True", type: Deleting}]}}
  - &v6 {apiVersion: cluster.x-k8s.io/v1beta2, kind: Machine, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", name: spare-52hv6-6c8gp, namespace: clusters-east}, status: {conditions: [{reason: DeletionCompleted, status: "True", type: Deleting}]}}
  - &v7 {apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", name: east, namespace: clusters-east}, status: {conditions: [{reason: WaitingForWorkersDeletion, status: "True", type: Deleting}]}}
  - &v8 {apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", name: east, namespace: clusters-east}, status: {conditions: [{reason: WaitingForControlPlaneDeletion, status: "True", type: Deleting}]}}
  - &v9 {apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", name: east, namespace: clusters-east}, status: {conditions: [{reason: WaitingForInfrastructureDeletion, status: "True", type: Deleting}]}}
  - &v10 {apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", name: east, namespace: clusters-east}, status: {conditions: [{reason: DeletionCompleted, status: "True", type: Deleting}]}}
  - &v11 {apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, metadata: {name: west, namespace: clusters-west}}
  - &v12 {apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, metadata: {name: west, namespace: clusters-west}, status: {conditions: [{reason: NotDeleting, status: "False", type: Deleting}]}}
  - &v13 {apiVersion: cluster.x-k8s.io/v1beta2, kind: Machine, metadata: {name: west-rv2t7-jsg67, namespace: clusters-west}}
  - &v14 {apiVersion: cluster.x-k8s.io/v1beta2, kind: Machine, metadata: {name: west-rv2t7-jsg67, namespace: clusters-west}, status: {conditions: [{reason: NotDeleting, status: "False", type: Deleting}]}}
  - &v15 {apiVersion: cluster.x-k8s.io/v1beta2, kind: Machine, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", name: west-rv2t7-jsg67, namespace: clusters-west}, status: {conditions: [{reason: NotDeleting, status: "False", type: Deleting}]}}
  - &v16 {apiVersion: cluster.x-k8s.io/v1beta2, kind: Machine, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", name: west-rv2t7-jsg67, namespace: clusters-west}, status: {conditions: [{reason: WaitingForPreTerminateHook, status: "True", type: Deleting}]}}
  - &v17 {apiVersion: cluster.x-k8s.io/v1beta2, kind: Machine, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", name: west-rv2t7-jsg67, namespace: clusters-west}, status: {conditions: [{reason: WaitingForInfrastructureDeletion, status: "True", type: Deleting}]}}
  - &v18 {apiVersion: cluster.x-k8s.io/v1beta2, kind: Machine, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", name: west-rv2t7-jsg67, namespace: clusters-west}, status: {conditions: [{reason: DeletionCompleted, status: "True", type: Deleting}]}}
  - &v19 {apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", name: west, namespace: clusters-west}, status: {conditions: [{reason: WaitingForWorkersDeletion, status: "True", type: Deleting}]}}
  - &v20 {apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", name: west, namespace: clusters-west}, status: {conditions: [{reason: WaitingForControlPlaneDeletion, status: "True", type: Deleting}]}}
  - &v21 {apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", name: west, namespace: clusters-west}, status: {conditions: [{reason: WaitingForInfrastructureDeletion, status: "True", type: Deleting}]}}
  - &v22 {apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", name: west, namespace: clusters-west}, status: {conditions: [{reason: DeletionCompleted, status: "True", type: Deleting}]}}
  - &v23 {apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, metadata: {name: south, namespace: clusters-south}}
  - &v24 {apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, metadata: {name: south, namespace: clusters-south}, status: {conditions: [{reason: NotDeleting, status: "False", type: Deleting}]}}
  - &v25 {apiVersion: cluster.x-k8s.io/v1beta2, kind: Machine, metadata: {name: south-f9ft8-65hv5, namespace: clusters-south}}
  - &v26 {apiVersion: cluster.x-k8s.io/v1beta2, kind: Machine, metadata: {name: south-f9ft8-65hv5, namespace: clusters-south}, status: {conditions: [{reason: NotDeleting, status: "False", type: Deleting}]}}
  - &v27 {apiVersion: cluster.x-k8s.io/v1beta2, kind: Machine, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", name: south-f9ft8-65hv5, namespace: clusters-south}, status: {conditions: [{reason: NotDeleting, status: "False", type: Deleting}]}}
  - &v28 {apiVersion: cluster.x-k8s.io/v1beta2, kind: Machine, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", name: south-f9ft8-65hv5, namespace: clusters-south}, status: {conditions: [{reason: WaitingForPreTerminateHook, status: "True", type: Deleting}]}}
  - &v29 {apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, metadata: {name: north, namespace: clusters-north}}
  - &v30 {apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, metadata: {name: north, namespace: clusters-north}, status: {conditions: [{reason: NotDeleting, status: "False", type: Deleting}]}}
  - &v31 {apiVersion: cluster.x-k8s.io/v1beta2, kind: Machine, metadata: {name: north-lfd4j-rk42g, namespace: clusters-north}}
  - &v32 {apiVersion: cluster.x-k8s.io/v1beta2, kind: Machine, metadata: {name: north-lfd4j-rk42g, namespace: clusters-north}, status: {conditions: [{reason: NotDeleting, status: "False", type: Deleting}]}}
  - &v33 {apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", name: north, namespace: clusters-north}, status: {conditions: [{reason: NotDeleting, status: "False", type: Deleting}]}}
  - &v34 {apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", name: north, namespace: clusters-north}, status: {conditions: [{reason: WaitingForWorkersDeletion, status: "True", type: Deleting}]}}
  - &v35 {apiVersion: cluster.x-k8s.io/v1beta2, kind: Machine, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", name: north-lfd4j-rk42g, namespace: clusters-north}, status: {conditions: [{reason: NotDeleting, status: "False", type: Deleting}]}}
  - &v36 {apiVersion: cluster.x-k8s.io/v1beta2, kind: Machine, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", name: north-lfd4j-rk42g, namespace: clusters-north}, status: {conditions: [{reason: WaitingForPreTerminateHook, status: "True", type: Deleting}]}}
steps:
  - old: *v0
    update: *v1
    subResource: status
    user: "system:serviceaccount:clusters-east:cluster-api"
  - old: *v2
    update: *v3
    subResource: status
    user: "system:serviceaccount:clusters-east:cluster-api"
  - old: *v4
    update: *v5
    now: "2026-01-01T00:00:02Z"
    subResource: status
    user: "system:serviceaccount:clusters-east:cluster-api"
  - old: *v5
    update: *v6
    now: "2026-01-01T00:00:02Z"
    subResource: status
    user: "system:serviceaccount:clusters-east:cluster-api"
  - old: *v7
    update: *v8
    now: "2026-01-01T00:00:06Z"
    subResource: status
    user: "system:serviceaccount:clusters-east:cluster-api"
  - old: *v8
    update: *v9
    now: "2026-01-01T00:00:09Z"
    subResource: status
    user: "system:serviceaccount:clusters-east:cluster-api"
  - old: *v9
    update: *v10
    now: "2026-01-01T00:00:10Z"
    subResource: status
    user: "system:serviceaccount:clusters-east:cluster-api"
  - old: *v11
    update: *v12
    subResource: status
    user: "system:serviceaccount:clusters-west:cluster-api"
  - old: *v13
    update: *v14
    subResource: status
    user: "system:serviceaccount:clusters-west:cluster-api"
  - old: *v15
    update: *v16
    now: "2026-01-01T00:00:01Z"
    subResource: status
    user: "system:serviceaccount:clusters-west:cluster-api"
  - old: *v16
    update: *v17
    now: "2026-01-01T00:00:10Z"
    subResource: status
    user: "system:serviceaccount:clusters-west:cluster-api"
  - old: *v17
    update: *v18
    now: "2026-01-01T00:00:11Z"
    subResource: status
    user: "system:serviceaccount:clusters-west:cluster-api"
  - old: *v19
    update: *v20
    now: "2026-01-01T00:00:12Z"
    subResource: status
    user: "system:serviceaccount:clusters-west:cluster-api"
  - old: *v20
    update: *v21
    now: "2026-01-01T00:00:13Z"
    subResource: status
    user: "system:serviceaccount:clusters-west:cluster-api"
  - old: *v21
    update: *v22
    now: "2026-01-01T00:00:14Z"
    subResource: status
    user: "system:serviceaccount:clusters-west:cluster-api"
  - old: *v23
    update: *v24
    subResource: status
    user: "system:serviceaccount:clusters-south:cluster-api"
  - old: *v25
    update: *v26
    subResource: status
    user: "system:serviceaccount:clusters-south:cluster-api"
  - old: *v27
    update: *v28
    now: "2026-01-01T00:00:00Z"
    subResource: status
    user: "system:serviceaccount:clusters-south:cluster-api"
  - old: *v29
    update: *v30
    subResource: status
    user: "system:serviceaccount:clusters-north:cluster-api"
  - old: *v31
    update: *v32
    subResource: status
    user: "system:serviceaccount:clusters-north:cluster-api"
  - old: *v33
    update: *v34
    now: "2026-01-01T00:00:01Z"
    subResource: status
    user: "system:serviceaccount:clusters-north:cluster-api"
  - old: *v35
    update: *v36
    now: "2026-01-01T00:00:00Z"
    subResource: status
    user: "system:serviceaccount:clusters-north:cluster-api"
