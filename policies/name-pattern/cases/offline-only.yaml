title: What the API server checks itself is judged only in files
policy: name-pattern
define:
  - &CronJob {apiVersion: batch/v1, kind: CronJob}
  - &Job {apiVersion: batch/v1, kind: Job}
  - &Service {apiVersion: v1, kind: Service}
cluster:
  - {<<: *CronJob, metadata: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijab}}
  - <<: *CronJob
    metadata: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabc}
  - <<: *Job
    metadata: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabc}
  - <<: *Job
    metadata: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcd}
  - <<: *Job
    metadata: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcde}
    spec: {manualSelector: true}
  - <<: *Service
    metadata: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabc}
  - <<: *Service
    metadata: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcd}
  - {<<: *Service, metadata: {name: a.b}}
  - {<<: *Service, metadata: {name: "7up"}}
steps:
  - create:
      <<: *CronJob
      metadata: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcd}
    dryRun: true
  - check: {}
    expect:
      - rule: cronjob-name
        level: deny
        name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabc
      - rule: job-name
        level: deny
        name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcd
      - rule: service-name
        level: deny
        name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcd
      - {rule: service-name, level: deny, name: a.b}
      - {rule: service-name-digit-first, level: warn, name: "7up"}
