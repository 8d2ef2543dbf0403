title: An AKS cluster with a name that Azure will neither create nor delete
policy: name-pattern
steps:
  - review: ../requests/aks-create-dotted-name.json
    expect: [{rule: aks-cluster-name, level: deny}]
  - title: The same cluster, named test-cluster-name.
    create: {from: ../requests/aks-create-dotted-name.json, metadata: {name: test-cluster-name}}
