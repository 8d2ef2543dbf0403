apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureManagedControlPlane
metadata:
  name: test.cluster.name
spec:
  location: westeurope
  resourceGroupName: demo
  dnsPrefix: demo
  version: v1.33.0
