# `FLEETWARDEN_RECORD=1 make conformance` writes this file. Do not edit it.
title: "HyperShift's operator, its Cluster API and `hypershift destroy cluster` remove finalizers"
policy: finalizer-guard
tags: [recorded]
define:
  - &v0 {apiVersion: hypershift.openshift.io/v1beta1, kind: NodePool, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", finalizers: [hypershift.openshift.io/finalizer], name: bare, namespace: clusters}}
  - &v1 {apiVersion: hypershift.openshift.io/v1beta1, kind: NodePool, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", finalizers: [], name: bare, namespace: clusters}}
  - &v2 {apiVersion: hypershift.openshift.io/v1beta1, kind: HostedCluster, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", finalizers: [hypershift.openshift.io/finalizer, openshift.io/destroy-cluster], name: bare, namespace: clusters}}
  - &v3 {apiVersion: hypershift.openshift.io/v1beta1, kind: HostedCluster, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", finalizers: [openshift.io/destroy-cluster], name: bare, namespace: clusters}}
  - &v4 {apiVersion: hypershift.openshift.io/v1beta1, kind: HostedCluster, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", finalizers: [], name: bare, namespace: clusters}}
  - &v5 {apiVersion: cluster.x-k8s.io/v1beta2, kind: Machine, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", finalizers: [machine.cluster.x-k8s.io], name: spare-52hv6-6c8gp, namespace: clusters-east}, status: {conditions: [{reason: DeletionCompleted, status: "True", type: Deleting}]}}
  - &v6 {apiVersion: cluster.x-k8s.io/v1beta2, kind: Machine, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", finalizers: [], name: spare-52hv6-6c8gp, namespace: clusters-east}, status: {conditions: [{reason: DeletionCompleted, status: "True", type: Deleting}]}}
  - &v7 {apiVersion: hypershift.openshift.io/v1beta1, kind: HostedControlPlane, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", finalizers: [hypershift.openshift.io/finalizer], name: east, namespace: clusters-east}}
  - &v8 {apiVersion: hypershift.openshift.io/v1beta1, kind: HostedControlPlane, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", finalizers: [], name: east, namespace: clusters-east}}
  - &v9 {apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", finalizers: [cluster.cluster.x-k8s.io], name: east, namespace: clusters-east}, status: {conditions: [{reason: DeletionCompleted, status: "True", type: Deleting}]}}
  - &v10 {apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", finalizers: [], name: east, namespace: clusters-east}, status: {conditions: [{reason: DeletionCompleted, status: "True", type: Deleting}]}}
  - &v11 {apiVersion: hypershift.openshift.io/v1beta1, kind: HostedCluster, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", finalizers: [hypershift.openshift.io/finalizer, openshift.io/destroy-cluster], name: east, namespace: clusters}, status: {conditions: [{reason: StatusUnknown, status: Unknown, type: CloudResourcesDestroyed}]}}
  - &v12 {apiVersion: hypershift.openshift.io/v1beta1, kind: HostedCluster, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", finalizers: [openshift.io/destroy-cluster], name: east, namespace: clusters}, status: {conditions: [{reason: StatusUnknown, status: Unknown, type: CloudResourcesDestroyed}]}}
  - &v13 {apiVersion: hypershift.openshift.io/v1beta1, kind: HostedCluster, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", finalizers: [], name: east, namespace: clusters}, status: {conditions: [{reason: StatusUnknown, status: Unknown, type: CloudResourcesDestroyed}]}}
  - &v14 {apiVersion: cluster.x-k8s.io/v1beta2, kind: Machine, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", finalizers: [machine.cluster.x-k8s.io], name: west-rv2t7-jsg67, namespace: clusters-west}, status: {conditions: [{reason: WaitingForPreTerminateHook, status: "True", type: Deleting}]}}
  - &v15 {apiVersion: cluster.x-k8s.io/v1beta2, kind: Machine, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", finalizers: [], name: west-rv2t7-jsg67, namespace: clusters-west}, status: {conditions: [{reason: WaitingForPreTerminateHook, status: "True", type: Deleting}]}}
  - &v16 {apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", finalizers: [cluster.cluster.x-k8s.io], name: west, namespace: clusters-west}, status: {conditions: [{reason: WaitingForWorkersDeletion, status: "True", type: Deleting}]}}
  - &v17 {apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", finalizers: [], name: west, namespace: clusters-west}, status: {conditions: [{reason: WaitingForWorkersDeletion, status: "True", type: Deleting}]}}
  - &v18 {apiVersion: hypershift.openshift.io/v1beta1, kind: HostedControlPlane, metadata: {finalizers: [hypershift.openshift.io/finalizer], name: west, namespace: clusters-west}}
  - &v19 {apiVersion: hypershift.openshift.io/v1beta1, kind: HostedControlPlane, metadata: {finalizers: [], name: west, namespace: clusters-west}}
  - &v20 {apiVersion: hypershift.openshift.io/v1beta1, kind: NodePool, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", finalizers: [hypershift.openshift.io/finalizer], name: west, namespace: clusters}}
  - &v21 {apiVersion: hypershift.openshift.io/v1beta1, kind: NodePool, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", finalizers: [], name: west, namespace: clusters}}
  - &v22 {apiVersion: hypershift.openshift.io/v1beta1, kind: HostedCluster, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", finalizers: [hypershift.openshift.io/finalizer, openshift.io/destroy-cluster], name: west, namespace: clusters}}
  - &v23 {apiVersion: hypershift.openshift.io/v1beta1, kind: HostedCluster, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", finalizers: [openshift.io/destroy-cluster], name: west, namespace: clusters}}
  - &v24 {apiVersion: cluster.x-k8s.io/v1beta2, kind: Machine, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", finalizers: [machine.cluster.x-k8s.io], name: west-rv2t7-jsg67, namespace: clusters-west}, status: {conditions: [{reason: DeletionCompleted, status: "True", type: Deleting}]}}
  - &v25 {apiVersion: cluster.x-k8s.io/v1beta2, kind: Machine, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", finalizers: [], name: west-rv2t7-jsg67, namespace: clusters-west}, status: {conditions: [{reason: DeletionCompleted, status: "True", type: Deleting}]}}
  - &v26 {apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", finalizers: [cluster.cluster.x-k8s.io], name: west, namespace: clusters-west}, status: {conditions: [{reason: DeletionCompleted, status: "True", type: Deleting}]}}
  - &v27 {apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", finalizers: [], name: west, namespace: clusters-west}, status: {conditions: [{reason: DeletionCompleted, status: "True", type: Deleting}]}}
  - &v28 {apiVersion: hypershift.openshift.io/v1beta1, kind: HostedControlPlane, metadata: {annotations: {fleetwarden/waive: finalizer-guard}, finalizers: [hypershift.openshift.io/finalizer], name: south, namespace: clusters-south}}
  - &v29 {apiVersion: hypershift.openshift.io/v1beta1, kind: HostedControlPlane, metadata: {annotations: {fleetwarden/waive: finalizer-guard}, finalizers: [], name: south, namespace: clusters-south}}
  - &v30 {apiVersion: cluster.x-k8s.io/v1beta1, kind: Machine, metadata: {annotations: {fleetwarden/waive: finalizer-guard}, deletionTimestamp: "2026-01-01T00:00:00Z", finalizers: [machine.cluster.x-k8s.io], name: south-f9ft8-65hv5, namespace: clusters-south}}
  - &v31 {apiVersion: cluster.x-k8s.io/v1beta1, kind: Machine, metadata: {annotations: {fleetwarden/waive: finalizer-guard}, deletionTimestamp: "2026-01-01T00:00:00Z", finalizers: [], name: south-f9ft8-65hv5, namespace: clusters-south}}
  - &v32 {apiVersion: hypershift.openshift.io/v1beta1, kind: NodePool, metadata: {annotations: {fleetwarden/waive: finalizer-guard}, deletionTimestamp: "2026-01-01T00:00:00Z", finalizers: [hypershift.openshift.io/finalizer], name: south, namespace: clusters}}
  - &v33 {apiVersion: hypershift.openshift.io/v1beta1, kind: NodePool, metadata: {annotations: {fleetwarden/waive: finalizer-guard}, deletionTimestamp: "2026-01-01T00:00:00Z", finalizers: [], name: south, namespace: clusters}}
  - &v34 {apiVersion: cluster.x-k8s.io/v1beta1, kind: Cluster, metadata: {annotations: {fleetwarden/waive: finalizer-guard}, deletionTimestamp: "2026-01-01T00:00:00Z", finalizers: [cluster.cluster.x-k8s.io], name: south, namespace: clusters-south}}
  - &v35 {apiVersion: cluster.x-k8s.io/v1beta1, kind: Cluster, metadata: {annotations: {fleetwarden/waive: finalizer-guard}, deletionTimestamp: "2026-01-01T00:00:00Z", finalizers: [], name: south, namespace: clusters-south}}
  - &v36 {apiVersion: hypershift.openshift.io/v1beta1, kind: NodePool, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", finalizers: [hypershift.openshift.io/finalizer], name: north, namespace: clusters}}
  - &v37 {apiVersion: hypershift.openshift.io/v1beta1, kind: NodePool, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", finalizers: [], name: north, namespace: clusters}}
  - &v38 {apiVersion: hypershift.openshift.io/v1beta1, kind: NodePool, metadata: {annotations: {fleetwarden/waive: finalizer-guard}, deletionTimestamp: "2026-01-01T00:00:00Z", finalizers: [hypershift.openshift.io/finalizer], name: north, namespace: clusters}}
  - &v39 {apiVersion: hypershift.openshift.io/v1beta1, kind: NodePool, metadata: {annotations: {fleetwarden/waive: finalizer-guard}, deletionTimestamp: "2026-01-01T00:00:00Z", finalizers: [], name: north, namespace: clusters}}
  - &v40 {apiVersion: hypershift.openshift.io/v1beta1, kind: HostedCluster, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", finalizers: [hypershift.openshift.io/finalizer, openshift.io/destroy-cluster], name: north, namespace: clusters}}
  - &v41 {apiVersion: hypershift.openshift.io/v1beta1, kind: HostedCluster, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", finalizers: [], name: north, namespace: clusters}}
  - &v42 {apiVersion: hypershift.openshift.io/v1beta1, kind: HostedCluster, metadata: {annotations: {fleetwarden/waive: finalizer-guard}, deletionTimestamp: "2026-01-01T00:00:00Z", finalizers: [hypershift.openshift.io/finalizer, openshift.io/destroy-cluster], name: north, namespace: clusters}}
  - &v43 {apiVersion: hypershift.openshift.io/v1beta1, kind: HostedCluster, metadata: {annotations: {fleetwarden/waive: finalizer-guard}, deletionTimestamp: "2026-01-01T00:00:00Z", finalizers: [], name: north, namespace: clusters}}
steps:
  - old: *v0
    update: *v1
    now: "2026-01-01T00:00:01Z"
    user: "system:serviceaccount:hypershift:operator"
  - old: *v2
    update: *v3
    now: "2026-01-01T00:00:01Z"
    user: "system:serviceaccount:hypershift:operator"
  - old: *v3
    update: *v4
    now: "2026-01-01T00:00:01Z"
    user: "person@example.com"
  - old: *v5
    update: *v6
    now: "2026-01-01T00:00:02Z"
    user: "system:serviceaccount:clusters-east:cluster-api"
  - old: *v7
    update: *v8
    expect: [{level: deny, rule: finalizer-stripped}]
    fieldManager: kubectl-patch
    now: "2026-01-01T00:00:03Z"
    user: "person@example.com"
  - old: *v7
    update: *v8
    now: "2026-01-01T00:00:03Z"
    user: "system:serviceaccount:clusters-east:control-plane-operator"
  - old: *v9
    update: *v10
    now: "2026-01-01T00:00:11Z"
    user: "system:serviceaccount:clusters-east:cluster-api"
  - old: *v11
    update: *v12
    now: "2026-01-01T00:00:28Z"
    user: "system:serviceaccount:hypershift:operator"
  - old: *v12
    update: *v13
    now: "2026-01-01T00:00:30Z"
    user: "person@example.com"
  - old: *v14
    update: *v15
    expect: [{level: deny, rule: early-removal}]
    now: "2026-01-01T00:00:04Z"
    user: "person@example.com"
  - old: *v16
    update: *v17
    expect: [{level: deny, rule: early-removal}]
    now: "2026-01-01T00:00:06Z"
    user: "person@example.com"
  - old: *v18
    update: *v19
    expect: [{level: warn, rule: removed-before-deletion}]
    user: "person@example.com"
  - old: *v20
    update: *v21
    expect: [{level: deny, rule: early-removal}]
    now: "2026-01-01T00:00:06Z"
    user: "person@example.com"
  - old: *v22
    update: *v23
    expect: [{level: warn, rule: forced-destroy}]
    now: "2026-01-01T00:00:06Z"
    user: "person@example.com"
  - old: *v24
    update: *v25
    now: "2026-01-01T00:00:11Z"
    user: "system:serviceaccount:clusters-west:cluster-api"
  - old: *v26
    update: *v27
    now: "2026-01-01T00:00:14Z"
    user: "system:serviceaccount:clusters-west:cluster-api"
  - old: *v28
    update: *v29
    user: "system:serviceaccount:clusters-south:control-plane-operator"
  - old: *v30
    update: *v31
    expect: [{level: warn, rule: early-removal}]
    now: "2026-01-01T00:00:03Z"
    user: "person@example.com"
  - old: *v32
    update: *v33
    now: "2026-01-01T00:00:05Z"
    user: "system:serviceaccount:hypershift:operator"
  - old: *v34
    update: *v35
    expect: [{level: warn, rule: early-removal}]
    now: "2026-01-01T00:00:05Z"
    user: "person@example.com"
  - old: *v36
    update: *v37
    expect: [{level: deny, rule: early-removal}]
    fieldManager: kubectl-patch
    now: "2026-01-01T00:00:04Z"
    user: "person@example.com"
  - old: *v38
    update: *v39
    expect: [{level: warn, rule: early-removal}]
    fieldManager: kubectl-patch
    now: "2026-01-01T00:00:04Z"
    user: "person@example.com"
  - old: *v40
    update: *v41
    expect: [{level: deny, rule: early-removal}]
    fieldManager: kubectl-patch
    now: "2026-01-01T00:00:05Z"
    user: "person@example.com"
  - old: *v42
    update: *v43
    expect: [{level: warn, rule: early-removal}]
    fieldManager: kubectl-patch
    now: "2026-01-01T00:00:05Z"
    user: "person@example.com"
