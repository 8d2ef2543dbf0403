title: Finalized beside a condition that says otherwise warns
policy: adapter-status
define:
  applied: &applied {type: Applied, status: "True"}
  available: &available {type: Available, status: "True"}
  healthy: &healthy {type: Health, status: "True", reason: Healthy}
  unapplied: &unapplied {type: Applied, status: "False", reason: ResourceDeleted}
  unavailable: &unavailable {type: Available, status: "False", reason: ResourceDeleted}
  finalized: &finalized {type: Finalized, status: "True", reason: CleanupConfirmed}
  deleting: &deleting {generation: 7, deleted_time: "2025-12-31T23:00:00Z"}
  report: &report
    adapter: dns
    observed_generation: 7
    observed_time: "2026-01-01T00:00:00Z"
    conditions: [*applied, *available, *healthy]
steps:
  - raw:
      resource: *deleting
      report: {<<: *report, conditions: [*applied, *unavailable, *healthy, *finalized]}
    expect:
      - {rule: finalized-too-early, level: warn, says: "beside Applied=True,"}
  - raw:
      resource: *deleting
      report: {<<: *report, conditions: [*unapplied, *available, *healthy, *finalized]}
    expect:
      - {rule: finalized-too-early, level: warn, says: "beside Available=True,"}
  - raw:
      resource: *deleting
      report: {<<: *report, conditions: [*unapplied, *unavailable, {type: Health, status: "False"}, *finalized]}
    expect:
      - {rule: finalized-too-early, level: warn, says: "Health=False"}
  - raw:
      resource: *deleting
      report: {<<: *report, conditions: [*unapplied, {type: Available, status: "Unknown"}, {type: Health, status: "Unknown"}, *finalized]}
    expect:
      - {rule: finalized-too-early, level: warn, says: "Available=Unknown and Health=Unknown"}
