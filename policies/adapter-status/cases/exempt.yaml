title: An adapter is exempted by its name
policy: adapter-status
settings: {exempt: [{names: [legacy-*]}]}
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
      report: {<<: *report, adapter: legacy-dns, conditions: []}
  - raw:
      resource: *live
      report: {<<: *report, conditions: []}
    expect:
      - {rule: missing-condition, level: deny, says: "rejects it"}
