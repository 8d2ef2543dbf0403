title: A wrongly typed field under metadata is denied
policy: adapter-status
define:
  live: &live {generation: 7}
  report: &report
    adapter: dns
    observed_generation: 7
    conditions:
      - {type: Applied, status: "True"}
      - {type: Available, status: "True"}
      - {type: Health, status: "True"}
steps:
  - raw:
      resource: *live
      report:
        <<: *report
        metadata: {attempt: 2147483647, started_time: "2026-01-01T00:00:00Z", duration: 3s, other: []}
  - raw: {resource: *live, report: {<<: *report, metadata: {attempt: "1"}}}
    expect:
      - {rule: invalid-report, level: deny, says: "report.metadata.attempt"}
  - raw: {resource: *live, report: {<<: *report, metadata: {attempt: 2147483648}}}
    expect:
      - {rule: invalid-report, level: deny, says: "beyond 32 bits"}
  - raw: {resource: *live, report: {<<: *report, metadata: {completed_time: yesterday}}}
    expect:
      - {rule: invalid-report, level: deny, says: "report.metadata.completed_time"}
  - raw: {resource: *live, report: {<<: *report, metadata: {duration: 3}}}
    expect:
      - {rule: invalid-report, level: deny, says: "report.metadata.duration"}
