title: A name in an IBM Cloud VPC has a letter first, no dots and 63 characters at most
policy: name-pattern
define:
  - &IBMVPCMachine {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: IBMVPCMachine}
  - &MachineDeployment {apiVersion: cluster.x-k8s.io/v1beta2, kind: MachineDeployment}
  - &IBMVPCCluster {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: IBMVPCCluster}
  - &IBMPowerVSCluster {apiVersion: infrastructure.cluster.x-k8s.io/v1beta3, kind: IBMPowerVSCluster}
steps:
  - create:
      <<: *IBMVPCMachine
      metadata: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabc}
  - create:
      <<: *IBMVPCMachine
      metadata: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcd}
    expect: [{rule: ibm-instance-name, level: deny}]
  - create:
      <<: *MachineDeployment
      metadata: {name: md7}
      spec: {template: {spec: {infrastructureRef: {kind: IBMVPCMachineTemplate}}}}
  - create:
      <<: *MachineDeployment
      metadata: {name: 7md}
      spec: {template: {spec: {infrastructureRef: {kind: IBMVPCMachineTemplate}}}}
    expect: [{rule: ibm-machine-prefix, level: deny}]
  - create:
      <<: *IBMVPCCluster
      metadata: {name: demo-5}
      spec: {vpc: vpc-1}
  - create:
      <<: *IBMVPCCluster
      metadata: {name: demo-6}
      spec: {vpc: VPC_1}
    expect: [{rule: ibm-vpc-name, level: deny}]
  - create:
      <<: *IBMVPCCluster
      metadata: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdef}
  - create:
      <<: *IBMVPCCluster
      metadata: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefg}
    expect: [{rule: ibm-subnet-name, level: deny}]
  - create:
      <<: *IBMVPCCluster
      metadata: {name: demo-9}
      spec: {controlPlaneLoadBalancer: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefgh}}
  - create:
      <<: *IBMVPCCluster
      metadata: {name: demo-10}
      spec: {controlPlaneLoadBalancer: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghi}}
    expect: [{rule: ibm-backend-pool-name, level: warn}]
  - create:
      <<: *IBMVPCCluster
      metadata: {name: demo-11, labels: {cluster.x-k8s.io/cluster-name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghi}}
      spec: {network: {}}
  - create:
      <<: *IBMVPCCluster
      metadata: {name: demo-12, labels: {cluster.x-k8s.io/cluster-name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghij}}
      spec: {network: {}}
    expect: [{rule: ibm-network-vpc-name, level: deny}]
  - create:
      <<: *IBMVPCCluster
      metadata: {name: demo-13, labels: {cluster.x-k8s.io/cluster-name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghij}}
      spec: {network: {vpc: {id: r006-1}}}
  - create:
      <<: *IBMVPCCluster
      metadata: {name: abcdefghijabcdefghijabcdefghijabcdefghijabc}
      spec: {region: us-south, network: {}}
  - create:
      <<: *IBMVPCCluster
      metadata: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcd}
      spec: {region: us-south, network: {}}
    expect: [{rule: ibm-public-gateway-name, level: warn}]
  - create:
      <<: *IBMPowerVSCluster
      metadata: {name: abcdefghijabcdefghijabcdefghijabc}
      spec: {topology: LoadBalancer}
  - create:
      <<: *IBMPowerVSCluster
      metadata: {name: abcdefghijabcdefghijabcdefghijabcd}
      spec: {topology: LoadBalancer}
    expect: [{rule: ibm-powervs-backend-pool-name, level: warn}]
