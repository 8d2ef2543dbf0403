title: What HyperFleet would discard in silence warns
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
      report: {<<: *report, observed_generation: 8}
    expect:
      - {rule: report-dropped, level: warn, says: "the resource is at 7"}
  - raw:
      resource: *live
      previous: *report
      report: {<<: *report, observed_generation: 6}
    expect:
      - {rule: report-dropped, level: warn, says: "from 7 to 6"}
  - raw:
      resource: *live
      previous: {<<: *report, observed_generation: 6}
      report: {<<: *report, observed_generation: 6}
  - raw:
      resource: *live
      previous: {<<: *report, observed_time: "2026-01-01T00:00:00.25Z"}
      report: *report
    expect:
      - {rule: report-dropped, level: warn, says: "older than"}
  - raw:
      resource: *live
      previous: {<<: *report, observed_generation: 6, observed_time: "2026-01-01T00:01:00Z"}
      report: *report
  - raw:
      resource: *live
      report: {<<: *report, conditions: [*applied, {type: Available, status: "Unknown"}, *healthy]}
  - raw:
      resource: *live
      previous: *report
      report: {<<: *report, conditions: [*applied, {type: Available, status: "Unknown"}, *healthy]}
    expect:
      - {rule: report-dropped, level: warn, says: "Available is Unknown"}
  - title: A stored report has its time under another name
    raw:
      resource: *live
      previous: {<<: *report, observed_time: null, last_report_time: "2026-01-01T00:01:00Z"}
      report: *report
    expect:
      - {rule: report-dropped, level: warn, says: "older than"}
