title: An ordinary teardown passes in either style
policy: adapter-status
define:
  applied: &applied {type: Applied, status: "True"}
  available: &available {type: Available, status: "True"}
  healthy: &healthy {type: Health, status: "True", reason: Healthy}
  unapplied: &unapplied {type: Applied, status: "False", reason: ResourceDeleted}
  unavailable: &unavailable {type: Available, status: "False", reason: ResourceDeleted}
  finalized: &finalized {type: Finalized, status: "True", reason: CleanupConfirmed}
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
      resource: *live
      report: *report
  - raw:
      resource: *deleting
      previous: *report
      report: {<<: *report, conditions: [*applied, *available, *healthy, *cleaning]}
  - raw:
      resource: *deleting
      previous: {<<: *report, conditions: [*applied, *available, *healthy, *cleaning]}
      report: {<<: *report, conditions: [*unapplied, *unavailable, *healthy, *cleaning]}
  - raw:
      resource: *deleting
      previous: {<<: *report, conditions: [*unapplied, *unavailable, *healthy, *cleaning]}
      report: {<<: *report, conditions: [*unapplied, *unavailable, *healthy, *finalized]}
  - raw:
      resource: *deleting
      previous: {<<: *report, conditions: [*unapplied, *unavailable, *healthy, *finalized]}
      report: {<<: *report, conditions: [*unapplied, *unavailable, *healthy, *finalized]}
