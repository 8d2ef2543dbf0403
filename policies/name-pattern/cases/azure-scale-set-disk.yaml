title: A scale set's data disk is named after it
policy: name-pattern
define:
  - &AzureMachinePool {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureMachinePool}
steps:
  - create:
      <<: *AzureMachinePool
      metadata: {name: fits}
      spec: {template: {dataDisks: [{nameSuffix: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcde}]}}
  - create:
      <<: *AzureMachinePool
      metadata: {name: over}
      spec: {template: {dataDisks: [{nameSuffix: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdef}]}}
    expect: [{rule: azure-scale-set-disk-name, level: warn}]
