title: A built-in kind that the cluster does not serve is a failed look-up
policy: ha-pdb
steps:
  - create:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: web}
      spec: {maxUnavailable: 1, selector: {}, unhealthyPodEvictionPolicy: AlwaysAllow}
    lookups: {fail: unknown-kind}
    expect: [{rule: lookup-failed, level: warn}]
