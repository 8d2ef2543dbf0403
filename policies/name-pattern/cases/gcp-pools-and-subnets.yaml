title: A GCPMachinePool's group and instances, subnets, and an internal load balancer
policy: name-pattern
steps:
  - create: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: GCPMachinePool, metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa, labels: {cluster.x-k8s.io/cluster-name: prod}}}
  - create: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: GCPMachinePool, metadata: {name: bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb, labels: {cluster.x-k8s.io/cluster-name: stage}}}
    expect: [{rule: gcp-managed-instance-group-name, level: deny}]
  - create: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: GCPMachinePool, metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa, labels: {cluster.x-k8s.io/cluster-name: eu}}}
    expect: [{rule: gcp-base-instance-name, level: deny}]
  - create: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: GCPManagedCluster, metadata: {name: a}, spec: {network: {subnets: [{name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}]}}}
  - create: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: GCPManagedCluster, metadata: {name: b}, spec: {network: {subnets: [{name: nodes_eu}]}}}
    expect: [{rule: gcp-subnet-name, level: deny}]
  - create: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: GCPCluster, metadata: {name: a, labels: {cluster.x-k8s.io/cluster-name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}}, spec: {region: a, loadBalancer: {loadBalancerType: Internal, internalLoadBalancer: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}}}}
  - create: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: GCPCluster, metadata: {name: b, labels: {cluster.x-k8s.io/cluster-name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}}, spec: {region: a, loadBalancer: {loadBalancerType: InternalExternal, internalLoadBalancer: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}}}}
    expect: [{rule: gcp-internal-load-balancer-name, level: deny}]
  - create: {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: GCPCluster, metadata: {name: c, labels: {cluster.x-k8s.io/cluster-name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}}, spec: {region: a, loadBalancer: {loadBalancerType: External, internalLoadBalancer: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}}}}
