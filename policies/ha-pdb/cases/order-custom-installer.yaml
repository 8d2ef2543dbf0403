title: The installers that write the workload first are a setting
policy: ha-pdb
settings:
  workloadFirstInstallers: {users: ["ci-*"], fieldManagers: ["pulumi-*"]}
steps:
  - apply:
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: a}
      spec: {replicas: 2, template: {metadata: {labels: {app: a}}}}
    user: ci-deployer
    expect: [{rule: missing-budget, level: warn}]
  - apply:
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: b}
      spec: {replicas: 2, template: {metadata: {labels: {app: b}}}}
    fieldManager: pulumi-1
    expect: [{rule: missing-budget, level: warn}]
  - apply: &c
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: c}
      spec: {replicas: 2, template: {metadata: {labels: {app: c}}}}
    fieldManager: hypershift
    expect: [{rule: missing-budget, level: deny}]
  - apply: *c
    user: "system:serviceaccount:flux-system:kustomize-controller"
    fieldManager: kustomize-controller
    expect: [{rule: missing-budget, level: deny}]
  - apply: *c
    dryRun: true
    expect: [{rule: missing-budget, level: warn}]
