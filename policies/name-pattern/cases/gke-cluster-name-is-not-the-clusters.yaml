title: On GKE, spec.clusterName is not the name of the Cluster
policy: name-pattern
settings:
  rules:
    - {id: team, kinds: ["*/GCPManagedControlPlane"], template: "{cluster}", pattern: "^team-"}
steps:
  - create:
      apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
      kind: GCPManagedControlPlane
      metadata: {name: team-a}
      spec: {clusterName: gke1}
