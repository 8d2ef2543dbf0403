apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: production
  namespace: fleet
  labels:
    fleetwarden/protect: "true"
