title: An adapter may not call a live resource finalized
policy: adapter-status
tags: [sample, origin]
define:
  applied: &applied {type: Applied, status: "True"}
  available: &available {type: Available, status: "True"}
  healthy: &healthy {type: Health, status: "True", reason: Healthy}
  finalized: &finalized {type: Finalized, status: "True", reason: CleanupConfirmed}
  live: &live {generation: 7}
  report: &report
    adapter: dns
    observed_generation: 7
    observed_time: "2026-01-01T00:00:00Z"
    conditions: [*applied, *available, *healthy]
steps:
  - raw:
      resource: *live
      report: {<<: *report, conditions: [*applied, *available, *healthy, *finalized]}
    expect:
      - {rule: finalized-without-deletion, level: deny, says: "no deleted_time"}
  - raw:
      resource: *live
      report: {<<: *report, conditions: [*applied, *available, *healthy, {type: Finalized, status: "False", reason: ResourceActive}]}
