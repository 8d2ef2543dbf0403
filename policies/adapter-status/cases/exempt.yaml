title: An adapter is exempted by its name
policy: adapter-status
settings: {exempt: [{names: [legacy-*]}]}
define:
  applied: &applied {type: Applied, status: "True"}
  available: &available {type: Available, status: "True"}
  healthy: &healthy {type: Health, status: "True", reason: Healthy}
  deleting: &deleting {generation: 7, deleted_time: "2025-12-31T23:00:00Z"}
  report: &report
    adapter: dns
    observed_generation: 7
    observed_time: "2026-01-01T00:00:00Z"
    conditions: [*applied, *available, *healthy]
steps:
  - raw:
      resource: *deleting
      report: {<<: *report, adapter: legacy-dns, conditions: []}
  - raw:
      resource: *deleting
      report: {<<: *report, conditions: []}
    expect:
      - {rule: missing-condition, level: deny, says: "rejects it"}
