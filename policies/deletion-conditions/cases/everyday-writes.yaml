title: A Machine's other conditions may change as they like
policy: deletion-conditions
tags: [no-webhook]
define:
  - &live {apiVersion: cluster.x-k8s.io/v1beta2, kind: Machine, metadata: {name: live}}
  - &going {apiVersion: cluster.x-k8s.io/v1beta2, kind: Machine, metadata: {name: going}}
  - &staying {type: Deleting, status: "False", reason: NotDeleting, lastTransitionTime: "2025-12-31T20:00:00Z"}
  - &draining {type: Deleting, status: "True", reason: DrainingNode, message: 3 pods}
cluster:
  - *live
  - <<: *going
    metadata: {name: going, finalizers: [machine.cluster.x-k8s.io], deletionTimestamp: 2025-12-31T23:45:00Z}
    status: {conditions: [*draining, {type: Ready, status: "True"}]}
steps:
  - status: {<<: *live, status: {conditions: [*staying]}}
  - status: {<<: *live, status: {conditions: [{type: Ready, status: "False", reason: NotReady}, *staying]}}
  - status: {<<: *live, status: {conditions: [{type: Ready, status: "True", reason: Ready}, *staying]}}
  - status: {<<: *live, status: {phase: Running}}
  - status: {<<: *going, status: {conditions: [{<<: *draining, message: 2 pods}, {type: Ready, status: "False"}]}}
