title: An Indexed Job's name and its last index make a host name
policy: name-pattern
define:
  - &Job {apiVersion: batch/v1, kind: Job}
cluster:
  - <<: *Job
    metadata: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghija}
    spec: {completionMode: Indexed, completions: 10}
  - <<: *Job
    metadata: {name: xabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghij}
    spec: {completionMode: Indexed, completions: 11}
  - <<: *Job
    metadata: {name: a.b}
    spec: {completionMode: Indexed, completions: 1}
  - <<: *Job
    metadata: {name: c.d}
    spec: {completions: 1}
steps:
  - check: {}
    expect:
      - {rule: indexed-job-name, level: deny, name: xabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghij}
      - {rule: indexed-job-name, level: deny, name: a.b}
