title: The observed time must be from 30 minutes behind to 5 ahead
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
      report: {<<: *report, observed_time: "2026-01-01T00:05:00Z"}
  - raw:
      resource: *live
      report: {<<: *report, observed_time: "2026-01-01T00:05:01Z"}
    expect:
      - {rule: time-out-of-range, level: deny, says: "5m 1s ahead"}
  - raw:
      resource: *live
      report: {<<: *report, observed_time: "2025-12-31T23:30:00Z"}
  - raw:
      resource: *live
      report: {<<: *report, observed_time: "2025-12-31T23:29:59Z"}
    expect:
      - {rule: time-out-of-range, level: deny, says: "30m 1s behind"}
  # Without a time, or with the zero one, HyperFleet uses its own clock.
  - raw:
      resource: *live
      report: {<<: *report, observed_time: null}
  - raw:
      resource: *live
      report: {<<: *report, observed_time: "0001-01-01T00:00:00Z"}
