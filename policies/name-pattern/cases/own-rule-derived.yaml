title: Own rules have the whole model, with versions, conditions, lists, defaults and templates
policy: name-pattern
settings:
  rules:
    - id: log-stream
      kinds: [apps/*]
      when:
        - {field: 'metadata.labels["example.com/tier"]', in: [prod]}
        - {field: "@.name", notIn: [istio-*]}
      field: spec.template.spec.containers[].name
      template: "{name}/{value}"
      becomes: the log stream
      maxLength: 16
    - id: team
      level: warn
      kinds: ["*.x-k8s.io/Cluster"]
      versions: [v1beta1]
      field: metadata.labels.team
      default: "{namespace}"
      forbiddenPrefixes: [tmp-]
define:
  - &Deployment {apiVersion: apps/v1, kind: Deployment}
  - &Cluster {apiVersion: cluster.x-k8s.io/v1beta1, kind: Cluster}
  - &Cluster-v1beta2 {apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster}
steps:
  - create:
      <<: *Deployment
      metadata: {name: shop}
      spec: {template: {spec: {containers: [{name: web}, {name: abcdefghijabcdefghij}]}}}
  - create:
      <<: *Deployment
      metadata: {name: shop-prod, labels: {example.com/tier: prod}}
      spec: {template: {spec: {containers: [{name: web}, {name: abcdefg}]}}}
    expect:
      - rule: log-stream
        level: deny
        says:
          - "containers[1].name"
          - 'the log stream "shop-prod/abcdefg"'
          - 'to "abcdef"'
  - create:
      <<: *Deployment
      metadata: {name: shop-prod, labels: {example.com/tier: prod}}
      spec: {template: {spec: {containers: [{name: istio-proxy}, {name: abcdef}]}}}
  - create: {<<: *Cluster, metadata: {name: a, namespace: tmp-1}}
    expect: [{rule: team, level: warn, says: ["is not set", '"tmp-"']}]
  - create: {<<: *Cluster-v1beta2, metadata: {name: b, namespace: tmp-1}}
  - create: {<<: *Cluster, metadata: {name: c, namespace: tmp-1, labels: {team: shop}}}
