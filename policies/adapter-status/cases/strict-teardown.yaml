title: The strict form refuses an active resource under deletion
policy: adapter-status
settings: {levels: {active-while-deleting: deny}}
define:
  applied: &applied {type: Applied, status: "True"}
  available: &available {type: Available, status: "True"}
  healthy: &healthy {type: Health, status: "True", reason: Healthy}
  unapplied: &unapplied {type: Applied, status: "False", reason: ResourceDeleted}
  unavailable: &unavailable {type: Available, status: "False", reason: ResourceDeleted}
  cleaning: &cleaning {type: Finalized, status: "False", reason: CleanupInProgress}
  live: &live {generation: 7}
  deleting: &deleting {generation: 7, deleted_time: "2025-12-31T23:00:00Z"}
  report: &report
    adapter: dns
    observed_generation: 7
    observed_time: "2026-01-01T00:00:00Z"
    conditions: [*applied, *available, *healthy]
steps:
  - raw:
      resource: *deleting
      report: {<<: *report, conditions: [*applied, *available, *healthy, *cleaning]}
    expect:
      - {rule: active-while-deleting, level: deny, says: "Applied=True and Available=True"}
  - raw:
      resource: *deleting
      report: {<<: *report, conditions: [*unapplied, *available, *healthy, *cleaning]}
    expect:
      - {rule: active-while-deleting, level: deny, says: "says Available=True,"}
  - raw:
      resource: *deleting
      report: {<<: *report, conditions: [*unapplied, *unavailable, *healthy, *cleaning]}
  - raw:
      resource: *live
      report: *report
