title: A NodePool says Ready while its machines can no longer be repaired
policy: condition-propagation
tags: [sample, origin]
cluster:
  - apiVersion: cluster.x-k8s.io/v1beta1
    kind: MachineHealthCheck
    metadata: {name: workers, namespace: clusters-demo}
    status: {conditions: [{type: RemediationAllowed, status: "False", reason: TooManyUnhealthy}]}
steps:
  - review: ../../../tests/requests/nodepool-status-ready.json
    expect:
      - {rule: ready-while-remediation-blocked, level: warn, says: ["clusters-demo/workers", "RemediationAllowed=False/TooManyUnhealthy"]}
