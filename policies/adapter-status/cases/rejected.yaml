title: What HyperFleet rejects is refused
policy: adapter-status
define:
  applied: &applied {type: Applied, status: "True"}
  available: &available {type: Available, status: "True"}
  healthy: &healthy {type: Health, status: "True", reason: Healthy}
  live: &live {generation: 7}
  report: &report
    adapter: dns
    observed_generation: 7
    observed_time: "2026-01-01T00:00:00Z"
    conditions: [*applied, *available, *healthy]
steps:
  - raw:
      resource: *live
      report: {<<: *report, conditions: [*applied, *available]}
    expect:
      - {rule: missing-condition, level: deny, says: "no Health condition"}
  - raw:
      resource: *live
      report: {<<: *report, conditions: []}
    expect:
      - {rule: missing-condition, level: deny, says: "Applied or Available or Health"}
  - raw:
      resource: *live
      report: {<<: *report, adapter: ""}
    expect:
      - {rule: invalid-report, level: deny, says: "report.adapter: is required"}
  - raw:
      resource: *live
      report: {<<: *report, observed_generation: 0}
    expect:
      - {rule: invalid-report, level: deny, says: "observed_generation"}
  - raw:
      resource: *live
      report: {<<: *report, observed_generation: null}
    expect:
      - {rule: invalid-report, level: deny, says: "observed_generation"}
  - raw:
      resource: *live
      report: {<<: *report, observed_generation: 1}
  - raw:
      resource: *live
      report: {<<: *report, conditions: [*applied, *available, *healthy, *healthy]}
    expect:
      - {rule: invalid-report, level: deny, says: "Health"}
  - raw:
      resource: *live
      report: {<<: *report, conditions: [*applied, *available, *healthy, {type: "", status: "True"}]}
    expect:
      - {rule: invalid-report, level: deny, says: "conditions[3].type: is required"}
  - raw:
      resource: *live
      report: {<<: *report, conditions: [*applied, *available, *healthy, {type: Finalized, status: "true"}]}
    expect:
      - {rule: invalid-report, level: deny, says: "conditions[3].status: expected"}
