title: HyperFleet takes only a mapping as data, and a generation of 32 bits
policy: adapter-status
define:
  - &report
    adapter: dns
    observed_generation: 7
    conditions: [{type: Applied, status: "True"}, {type: Available, status: "True"}, {type: Health, status: "True"}]
steps:
  - raw: {resource: {generation: 7}, report: {<<: *report, data: {a: [1]}}}
  - raw: {resource: {generation: 7}, report: {<<: *report, data: "{}"}}
    expect: [{rule: malformed-field, level: deny, says: report.data}]
  - raw: {resource: {generation: 2147483647}, report: {<<: *report, observed_generation: 2147483647}}
  - raw: {resource: {generation: 2147483648}, report: {<<: *report, observed_generation: 2147483648}}
    expect: [{rule: invalid-report, level: deny}]
