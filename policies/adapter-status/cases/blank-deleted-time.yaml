title: An empty or zero deleted_time is no deletion
policy: adapter-status
settings: {levels: {active-while-deleting: deny}}
define:
  - &h {type: Health, status: "True"}
  - &r {adapter: dns, observed_generation: 7, conditions: [{type: Applied, status: "True"}, {type: Available, status: "True"}, *h]}
  - &f {<<: *r, conditions: [{type: Applied, status: "False"}, {type: Available, status: "False"}, *h, {type: Finalized, status: "True"}]}
steps:
  - {raw: {resource: {generation: 7, deleted_time: ""}, report: *r}, expect: [{rule: malformed-field, level: warn}]}
  - {raw: {resource: {generation: 7, deleted_time: "0001-01-01T00:00:00Z"}, report: *r}}
  - {raw: {resource: {generation: 7, deleted_time: "0001-01-01T00:00:00Z"}, report: *f}, expect: [{rule: finalized-without-deletion, level: deny}]}
