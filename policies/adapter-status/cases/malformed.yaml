title: Only a fault in the report itself refuses it
policy: adapter-status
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
      report: {<<: *report, observed_generation: "7"}
    expect:
      - {rule: malformed-field, level: deny, says: "report.observed_generation: expected an integer"}
  - raw:
      resource: *live
      report: {<<: *report, observed_time: yesterday}
    expect:
      - {rule: malformed-field, level: deny, says: "report.observed_time: expected a time"}
  - raw:
      resource: *live
      previous: {conditions: 3}
      report: *report
    expect:
      - {rule: malformed-field, level: warn, says: "previous.conditions: expected a list"}
  - raw:
      resource: *live
      previous: {<<: *report, adapter: vpc, observed_generation: 9}
      report: *report
    expect:
      - {rule: malformed-field, level: warn, says: "previous.adapter"}
  - raw:
      resource: {}
      report: *report
    expect:
      - {rule: malformed-field, level: warn, says: "resource.generation"}
  - raw:
      resource: {generation: 7, deleted_time: soon}
      report: {<<: *report, conditions: [*applied, *available, *healthy, *finalized]}
    expect:
      - {rule: malformed-field, level: warn, says: "resource.deleted_time"}
      - {rule: finalized-too-early, level: warn, says: "Applied=True"}
