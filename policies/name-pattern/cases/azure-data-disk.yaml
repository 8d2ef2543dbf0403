title: A data disk's name, the VM's and a suffix, has 80 characters at most
policy: name-pattern
define:
  - &AzureMachine {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureMachine}
steps:
  - create:
      <<: *AzureMachine
      metadata: {name: fits1}
      spec: {dataDisks: [{nameSuffix: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcd}]}
  - create:
      <<: *AzureMachine
      metadata: {name: over1}
      spec: {dataDisks: [{nameSuffix: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcde}]}
    expect: [{rule: azure-data-disk-name, level: deny, says: "1 over the limit"}]
  - create:
      <<: *AzureMachine
      metadata: {name: fits2abcdefghijabcdefghijabcdefghijabcdefghij}
      spec: {osDisk: {osType: Windows}, dataDisks: [{nameSuffix: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcd}]}
  - create:
      <<: *AzureMachine
      metadata: {name: over2abcdefghijabcdefghijabcdefghijabcdefghij}
      spec: {osDisk: {osType: Windows}, dataDisks: [{nameSuffix: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcde}]}
    expect: [{rule: azure-windows-data-disk-name, level: deny, says: "1 over the limit"}]
