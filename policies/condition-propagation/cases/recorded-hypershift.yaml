# `FLEETWARDEN_RECORD=1 make conformance` writes this file. Do not edit it.
title: "HyperShift's operator reports on a NodePool that auto-repair has stopped"
policy: condition-propagation
tags: [recorded]
define:
  - &v0 {apiVersion: hypershift.openshift.io/v1beta1, kind: NodePool, metadata: {name: workers, namespace: clusters}, spec: {clusterName: east, management: {autoRepair: true}}, status: {conditions: [{reason: AsExpected, status: "True", type: ReachedIgnitionEndpoint}, {reason: WaitingForAvailableMachines, status: "False", type: Ready}]}}
  - &v1 {apiVersion: hypershift.openshift.io/v1beta1, kind: NodePool, metadata: {name: workers, namespace: clusters}, spec: {clusterName: east, management: {autoRepair: true}}, status: {conditions: [{reason: AsExpected, status: "True", type: ReachedIgnitionEndpoint}, {reason: TooManyUnhealthy, status: "False", type: Ready}]}}
  - &v2 {apiVersion: hypershift.openshift.io/v1beta1, kind: NodePool, metadata: {name: workers, namespace: clusters}, spec: {clusterName: east, management: {autoRepair: true}}, status: {conditions: [{reason: AsExpected, status: "True", type: ReachedIgnitionEndpoint}, {reason: TooManyUnhealthy, status: "True", type: Ready}]}}
cluster: [{apiVersion: cluster.x-k8s.io/v1beta2, kind: MachineHealthCheck, metadata: {name: workers, namespace: clusters-east}, status: {conditions: [{reason: TooManyUnhealthy, status: "False", type: RemediationAllowed}]}}]
steps:
  - old: *v0
    update: *v1
    subResource: status
    user: "system:serviceaccount:hypershift:operator"
  - old: *v1
    update: *v2
    expect: [{level: warn, rule: ready-while-remediation-blocked}]
    fieldManager: kubectl-patch
    subResource: status
    user: "person@example.com"
  - old: *v2
    update: *v1
    subResource: status
    user: "system:serviceaccount:hypershift:operator"
