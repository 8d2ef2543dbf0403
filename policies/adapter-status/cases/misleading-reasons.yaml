title: A reason that contradicts its status or the phase warns
policy: adapter-status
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
      report: {<<: *report, conditions: [*applied, *available, *healthy, {type: Finalized, status: "False", reason: ResourceActive}]}
    expect:
      - {rule: misleading-reason, level: warn, says: "is being deleted"}
  - raw:
      resource: *deleting
      report: {<<: *report, conditions: [*applied, *available, {type: Health, status: "Unknown", reason: Healthy}, *cleaning]}
    expect:
      - {rule: misleading-reason, level: warn, says: "Health is Unknown with reason Healthy"}
  - raw:
      resource: *deleting
      report: {<<: *report, conditions: [*unapplied, *unavailable, *healthy, {type: Finalized, status: "False", reason: CleanupConfirmed}]}
    expect:
      - {rule: misleading-reason, level: warn, says: "that reason means True"}
  - raw:
      resource: *deleting
      report: {<<: *report, conditions: [*unapplied, *unavailable, *healthy, {type: Finalized, status: "True", reason: AdapterUnhealthy}]}
    expect:
      - {rule: misleading-reason, level: warn, says: "that reason means False"}
  - raw:
      resource: *deleting
      report: {<<: *report, conditions: [{type: Applied, status: "True", reason: ResourceDeleted}, *available, *healthy, *cleaning]}
    expect:
      - {rule: misleading-reason, level: warn, says: "Applied is True"}
  - raw:
      resource: *live
      report: {<<: *report, conditions: [*applied, *available, *healthy, *cleaning]}
    expect:
      - {rule: misleading-reason, level: warn, says: "has no deleted_time"}
  - raw:
      resource: *deleting
      report: {<<: *report, conditions: [*applied, *available, *healthy, {type: Finalized, status: "False", reason: SomethingNew}]}
