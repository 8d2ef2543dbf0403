title: A kind that is not served as v1 needs its version
policy: deletion-protection
settings: {watch: [db.example.com/Database]}
define:
  - &ns {apiVersion: v1, kind: Namespace}
cluster:
  - &all {<<: *ns, metadata: {name: default}}
steps:
  - delete: *all
    lookups: {fail: unknown-kind}
    expect: [{rule: lookup-failed, level: warn, says: db.example.com/VERSION/Database}]
