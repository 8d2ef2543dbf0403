title: A failed look-up allows with a warning that names the grant
policy: ha-pdb
steps:
  - apply:
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: web}
      spec: {replicas: 2, template: {metadata: {labels: {app: web}}}}
    lookups: {fail: not-granted}
    expect: [{rule: lookup-failed, level: warn, says: ["kind: PodDisruptionBudget", contextAwareResources]}]
  - apply:
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: cart}
      spec: {replicas: 3, template: {metadata: {labels: {app: cart}}}}
    lookups: {fail: garbage}
    expect: [{rule: lookup-failed, level: warn}]
  - apply:
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: feed}
      spec: {replicas: 2, template: {metadata: {labels: {app: feed}}}}
    lookups: {fail: unknown-kind}
    expect: [{rule: lookup-failed, level: warn}]
  # This denial needs no look-up.
  - apply:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: web}
      spec: {maxUnavailable: 0, selector: {matchLabels: {app: web}}, unhealthyPodEvictionPolicy: AlwaysAllow}
    lookups: {fail: not-granted}
    expect:
      - {rule: blocks-drain, level: deny}
      - {rule: lookup-failed, level: warn}
