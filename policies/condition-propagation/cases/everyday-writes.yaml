title: A pool's counts and other conditions have nothing to find, nor has a pool without auto-repair
policy: condition-propagation
tags: [no-webhook]
define:
  - &repaired {apiVersion: hypershift.openshift.io/v1beta1, kind: NodePool, metadata: {name: repaired}}
  - &manual {apiVersion: hypershift.openshift.io/v1beta1, kind: NodePool, metadata: {name: manual}}
  - &ignited {type: ReachedIgnitionEndpoint, status: "True"}
  - &ready {type: Ready, status: "True"}
cluster:
  - <<: *repaired
    spec: {clusterName: demo, management: {autoRepair: true}}
    status: {conditions: [*ignited, *ready]}
  - <<: *manual
    spec: {clusterName: demo, management: {autoRepair: false}}
    status: {conditions: [*ignited, *ready]}
steps:
  - status: {<<: *repaired, status: {replicas: 3}}
  - status: {<<: *repaired, status: {conditions: [*ignited, *ready, {type: UpdatingConfig, status: "True"}]}}
  - status: {<<: *manual, status: {conditions: [*ignited, {type: Ready, status: "False", reason: Scaling}]}}
