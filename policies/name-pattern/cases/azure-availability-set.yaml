title: An availability set name over 80 characters is a warning, unless zones make it unused
policy: name-pattern
define:
  - &MachineDeployment {apiVersion: cluster.x-k8s.io/v1beta2, kind: MachineDeployment}
steps:
  - create:
      <<: *MachineDeployment
      metadata: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdef}
      spec: {clusterName: abcdefghijabcdefghijabcdefghij, template: {spec: {infrastructureRef: {kind: AzureMachineTemplate}}}}
  - create:
      <<: *MachineDeployment
      metadata: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefg}
      spec: {clusterName: abcdefghijabcdefghijabcdefghij, template: {spec: {infrastructureRef: {kind: AzureMachineTemplate}}}}
    expect: [{rule: azure-availability-set-name, level: warn, says: "1 over the limit"}]
  - create:
      <<: *MachineDeployment
      metadata: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefgh}
      spec: {clusterName: abcdefghijabcdefghijabcdefghij, template: {spec: {infrastructureRef: {kind: AzureMachineTemplate}, failureDomain: "1"}}}
  - create:
      <<: *MachineDeployment
      metadata: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghi}
      spec: {clusterName: abcdefghijabcdefghijabcdefghij, template: {spec: {infrastructureRef: {kind: AWSMachineTemplate}}}}
