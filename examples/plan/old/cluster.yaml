apiVersion: hypershift.openshift.io/v1beta1
kind: HostedCluster
metadata: {name: staging, namespace: clusters}
spec:
  release: {image: registry.example/ocp-release:4.19.3-multi}
---
apiVersion: hypershift.openshift.io/v1beta1
kind: NodePool
metadata: {name: staging-general, namespace: clusters}
spec: {clusterName: staging, replicas: 12}
---
apiVersion: hypershift.openshift.io/v1beta1
kind: NodePool
metadata: {name: staging-gpu, namespace: clusters}
spec: {clusterName: staging, replicas: 2}
