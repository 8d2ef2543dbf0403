title: A Linux scale set's name has 57 characters at most; a Windows one is shortened
policy: name-pattern
define:
  - &AzureMachinePool {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureMachinePool}
steps:
  - create:
      <<: *AzureMachinePool
      metadata: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefg}
  - create:
      <<: *AzureMachinePool
      metadata: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefgh}
    expect: [{rule: azure-scale-set-name, level: deny, says: "1 over the limit"}]
  - create:
      <<: *AzureMachinePool
      metadata: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghij}
      spec: {template: {osDisk: {osType: Windows}}}
  - create:
      <<: *AzureMachinePool
      metadata: {name: a.bc-pool1}
      spec: {template: {osDisk: {osType: Windows}}}
  - create:
      <<: *AzureMachinePool
      metadata: {name: a.b-pool1}
      spec: {template: {osDisk: {osType: Windows}}}
    expect: [{rule: azure-windows-scale-set-name, level: deny}]
  - create:
      <<: *AzureMachinePool
      metadata: {name: workers-1.30}
      spec: {template: {osDisk: {osType: Windows}}}
    expect: [{rule: azure-windows-scale-set-name, level: deny, says: '"win--1.30"'}]
  - create:
      <<: *AzureMachinePool
      metadata: {name: "123456789"}
      spec: {template: {osDisk: {osType: Windows}}}
    expect: [{rule: azure-windows-scale-set-name, level: deny, says: "all digits"}]
