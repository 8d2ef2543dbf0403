title: A Linux VM's name has 63 characters at most, and a dot in it is a warning
policy: name-pattern
define:
  - &AzureMachine {apiVersion: infrastructure.cluster.x-k8s.io/v1beta1, kind: AzureMachine}
steps:
  - create:
      <<: *AzureMachine
      metadata: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabc}
  - create:
      <<: *AzureMachine
      metadata: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcd}
    expect: [{rule: azure-vm-name, level: deny, says: "1 over the limit"}]
  - create: {<<: *AzureMachine, metadata: {name: a.b}}
    expect: [{rule: azure-vm-name-dots, level: warn}]
  # An existing VM keeps the name in its provider ID.
  - create:
      <<: *AzureMachine
      metadata: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcd}
      spec: {providerID: "azure:///vm"}
  # An empty provider ID names no VM.
  - create:
      apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
      kind: AzureMachine
      metadata: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcd}
      spec: {providerID: ""}
    expect: [{rule: azure-vm-name, level: deny}]
