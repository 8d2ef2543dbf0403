# Written by `make generate`. Do not edit.
annotations:
  io.artifacthub.displayName: Adapter status
  io.artifacthub.keywords: hyperfleet, adapter, conditions, deletion
  io.kubewarden.policy.category: Resource validation
  io.kubewarden.policy.description: Refuses the adapter reports that HyperFleet rejects, and warns of those that mislead
  io.kubewarden.policy.license: Apache-2.0
  io.kubewarden.policy.severity: medium
  io.kubewarden.policy.title: adapter-status
  io.kubewarden.policy.version: "0.2.0"
backgroundAudit: false
contextAwareResources: []
executionMode: kubewarden-wapc
mutating: false
policyType: raw
protocolVersion: v1
rules: []
