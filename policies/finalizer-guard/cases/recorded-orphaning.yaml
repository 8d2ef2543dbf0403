title: HyperShift may orphan a stuck Azure machine, but only after ten minutes
policy: finalizer-guard
tags: [sample, origin]
steps:
  - review: ../../../tests/requests/azuremachine-finalizer-removal.json
    now: 2026-12-25T11:13:18Z
    expect:
      - {rule: early-removal, level: deny, says: ["6m", "VM", "kubectl annotate azuremachine.infrastructure.cluster.x-k8s.io demo-workers-x7k2p -n clusters-demo fleetwarden/waive=finalizer-guard --overwrite"]}
  - review: ../../../tests/requests/azuremachine-finalizer-removal.json
    now: 2026-12-25T11:19:18Z
    expect:
      - {rule: orphaned-resources, level: warn, says: ["VM"]}
