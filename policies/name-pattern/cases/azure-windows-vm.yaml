title: A Windows VM's name may be long; what counts is the part that survives
policy: name-pattern
define:
  - &AzureMachine {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureMachine}
steps:
  - create:
      <<: *AzureMachine
      metadata: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghij}
      spec: {osDisk: {osType: Windows}}
  - create:
      <<: *AzureMachine
      metadata: {name: abcdefghi.j-12345}
      spec: {osDisk: {osType: Windows}}
  - create:
      <<: *AzureMachine
      metadata: {name: abcdefgh.ij-12345}
      spec: {osDisk: {osType: Windows}}
    expect: [{rule: azure-windows-vm-name, level: deny, says: '"abcdefgh.-12345"'}]
  - create:
      <<: *AzureMachine
      metadata: {name: abcdefghi.12345}
      spec: {osDisk: {osType: Windows}}
    expect: [{rule: azure-windows-vm-name, level: deny}]
  - create:
      <<: *AzureMachine
      metadata: {name: "123456789012345"}
      spec: {osDisk: {osType: Windows}}
    expect: [{rule: azure-windows-vm-name, level: deny, says: "all digits"}]
  - create:
      <<: *AzureMachine
      metadata: {name: "1234567890123456"}
      spec: {osDisk: {osType: Windows}}
