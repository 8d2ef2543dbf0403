title: A level below deny holds for the API server's guard too
policy: deletion-protection
settings: {levels: {protected: warn}}
cluster:
  - &prod {apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, metadata: {name: prod, labels: {fleetwarden/protect: "true"}}}
steps:
  - {delete: *prod, expect: [{rule: protected, level: warn}]}
