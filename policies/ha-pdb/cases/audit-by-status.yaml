title: An audit trusts a budget's own status, unless something can still make it block
policy: ha-pdb
define:
  - &pdb {apiVersion: policy/v1, kind: PodDisruptionBudget}
  - &workload {apiVersion: apps/v1, kind: Deployment}
  - &allow {unhealthyPodEvictionPolicy: AlwaysAllow}
  - &one-spare {observedGeneration: 1, expectedPods: 3, currentHealthy: 3, desiredHealthy: 2, disruptionsAllowed: 1}
cluster:
  - &web {<<: *workload, metadata: {name: web}, spec: {replicas: 3, template: {metadata: {labels: {app: web}}}}}
  - &sound
    <<: *pdb
    metadata: {name: web, generation: 1}
    spec: &keep-two {<<: *allow, minAvailable: 60%, selector: {matchLabels: {app: web}}}
    status: *one-spare
  - &api {<<: *workload, metadata: {name: api}, spec: {replicas: 3, template: {metadata: {labels: {app: api}}}}}
  - &one-at-a-time
    <<: *pdb
    metadata: {name: api, generation: 1}
    spec: {<<: *allow, maxUnavailable: 1, selector: {matchLabels: {app: api}}}
    status: *one-spare
steps:
  - {audit: *sound, lookups: {atMost: 2}}
  - {audit: *one-at-a-time, lookups: {atMost: 1}}
  - title: The status is of an earlier spec
    audit: {<<: *pdb, metadata: {name: web, generation: 2}, spec: {<<: *keep-two, minAvailable: 90%}, status: *one-spare}
    expect: [{rule: blocks-drain, level: deny}]
  - title: Under an integer, the spare pod may be a rollout's
    audit:
      <<: *pdb
      metadata: {name: web, generation: 1}
      spec: {<<: *keep-two, minAvailable: 3}
      status: {<<: *one-spare, expectedPods: 4, currentHealthy: 4, desiredHealthy: 3}
    expect: [{rule: blocks-drain, level: deny}]
  - create:
      apiVersion: autoscaling/v2
      kind: HorizontalPodAutoscaler
      metadata: {name: web}
      spec: {minReplicas: 2, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}}
    expect: [{rule: blocks-drain, level: warn}]
  - {audit: *sound, expect: [{rule: blocks-drain, level: deny}]}
  - create:
      apiVersion: batch/v1
      kind: CronJob
      metadata: {name: nightly}
      spec: {jobTemplate: {spec: {template: {metadata: {labels: {app: api}}}}}}
    expect: [{rule: blocks-drain, level: warn}]
  - {audit: *one-at-a-time, expect: [{rule: blocks-drain, level: deny}]}
