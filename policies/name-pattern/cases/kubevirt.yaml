title: A Cluster on KubeVirt names a Service, and a machine a label value
policy: name-pattern
define:
  - &KubevirtCluster {apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1, kind: KubevirtCluster}
  - &KubevirtMachine {apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1, kind: KubevirtMachine}
steps:
  - create:
      <<: *KubevirtCluster
      metadata: {name: demo-1, labels: {cluster.x-k8s.io/cluster-name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghij}}
  - create:
      <<: *KubevirtCluster
      metadata: {name: demo-2, labels: {cluster.x-k8s.io/cluster-name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghija}}
    expect: [{rule: kubevirt-service-name, level: deny}]
  - create:
      <<: *KubevirtCluster
      metadata: {name: demo-3, labels: {cluster.x-k8s.io/cluster-name: a.b}}
    expect: [{rule: kubevirt-service-name, level: deny}]
  - create:
      <<: *KubevirtCluster
      metadata: {name: demo-4, labels: {cluster.x-k8s.io/cluster-name: 7a}}
    expect: [{rule: kubevirt-service-name-digit-first, level: warn}]
  - create:
      <<: *KubevirtCluster
      metadata: {name: demo-5, labels: {cluster.x-k8s.io/cluster-name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghija}, annotations: {cluster.x-k8s.io/managed-by: other}}
  - create:
      <<: *KubevirtMachine
      metadata: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabc}
  - create:
      <<: *KubevirtMachine
      metadata: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcd}
    expect: [{rule: kubevirt-machine-name, level: deny}]
