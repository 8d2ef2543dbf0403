# This only warns, since a controller passes through the state until it next reconciles.
title: A NodePool says Ready while its machines cannot be repaired
policy: condition-propagation
cluster:
  - apiVersion: cluster.x-k8s.io/v1beta1
    kind: MachineHealthCheck
    metadata: {name: workers, namespace: clusters-demo}
    status: {conditions: [{type: RemediationAllowed, status: "False", reason: TooManyUnhealthy}]}
steps:
  - review: ../requests/nodepool-status-ready.json
    expect: [{rule: ready-while-remediation-blocked, level: warn}]
  - title: The NodePool reports Ready=False/TooManyUnhealthy.
    status:
      from: ../requests/nodepool-status-ready.json
      status:
        conditions:
          - {type: ReachedIgnitionEndpoint, status: "True", reason: AsExpected}
          - {type: Ready, status: "False", reason: TooManyUnhealthy}
    user: system:serviceaccount:hypershift:operator
