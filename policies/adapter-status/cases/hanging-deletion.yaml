title: A report that leaves a deletion hanging warns
policy: adapter-status
define:
  unapplied: &unapplied {type: Applied, status: "False"}
  unavailable: &unavailable {type: Available, status: "False"}
  healthy: &healthy {type: Health, status: "True"}
  finalized: &finalized {type: Finalized, status: "True"}
  cleaning: &cleaning {type: Finalized, status: "False"}
  deleting: &deleting {generation: 7, deleted_time: "2025-12-31T23:00:00Z"}
  report: &report
    adapter: dns
    observed_generation: 7
    conditions: [*unapplied, *unavailable, *healthy]
steps:
  - raw: {resource: {generation: 7}, report: *report}
  - raw: {resource: *deleting, report: *report}
    expect:
      - {rule: finalized-missing, level: warn, says: "no Finalized condition"}
  - raw:
      resource: *deleting
      report: {<<: *report, conditions: [*unapplied, *unavailable, *healthy, *finalized]}
  - raw:
      resource: *deleting
      report: {<<: *report, observed_generation: 6, conditions: [*unapplied, *unavailable, *healthy, *finalized]}
    expect:
      - {rule: finalized-stale, level: warn, says: "at generation 6, but the deleting resource is at 7"}
  - raw:
      resource: *deleting
      report: {<<: *report, observed_generation: 6, conditions: [*unapplied, *unavailable, *healthy, *cleaning]}
