title: The advice on a budget that has an owner names the owner
policy: ha-pdb
cluster:
  - &owned
    apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: broker, ownerReferences: [{apiVersion: example.test/v1, kind: Broker, name: mail, uid: "1", controller: true}]}
    spec: {maxUnavailable: 1, selector: {matchLabels: {app: broker}}}
steps:
  - check: {}
    expect: &advice [{rule: unhealthy-pods-block, level: warn, says: "in its owner, Broker mail"}]
  - audit: *owned
    expect: *advice
