title: A kind in the settings takes a preset's form, or only its name
policy: ha-pdb
settings:
  workloadKinds:
    - {apiVersion: monitoring.coreos.com/v1, kind: Alertmanager}
    - {apiVersion: example.test/v1, kind: Queue, replicas: spec.size, labels: spec.podLabels, addedLabels: {queue: "{name}"}}
    - {apiVersion: example.test/v1, kind: Store, labels: spec.podLabels, budget: {enabled: spec.budget}}
steps:
  - create: {apiVersion: monitoring.coreos.com/v1, kind: Alertmanager, metadata: {name: main}, spec: {replicas: 2}}
    expect: [{rule: missing-budget, level: deny}]
  - create: &mail {apiVersion: example.test/v1, kind: Queue, metadata: {name: mail}, spec: {size: 2}}
    expect: [{rule: missing-budget, level: deny}]
  - create:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: mail}
      spec: {maxUnavailable: 1, unhealthyPodEvictionPolicy: AlwaysAllow, selector: {matchLabels: {queue: mail}}}
  - create: *mail
  - create: {apiVersion: example.test/v1, kind: Store, metadata: {name: a}, spec: {replicas: 2}}
  - create: {apiVersion: example.test/v1, kind: Store, metadata: {name: b}, spec: {replicas: 2, budget: false}}
    expect: [{rule: missing-budget, level: deny}]
