title: A prune takes the namespace of a production cluster
policy: deletion-protection
cluster:
  - &fleet {apiVersion: v1, kind: Namespace, metadata: {name: fleet}}
  - &lab {apiVersion: v1, kind: Namespace, metadata: {name: lab}}
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: {name: prod, namespace: fleet, labels: {fleetwarden/protect: "true"}}
steps:
  - delete: *fleet
    expect: [{rule: holds-protected, level: deny}]
  - title: The namespace that was meant, which holds nothing protected.
    delete: *lab
