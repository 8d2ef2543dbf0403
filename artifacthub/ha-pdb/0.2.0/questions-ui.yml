# Written by `make generate`. Do not edit.
questions:
  - description: Whether the annotation `fleetwarden/waive` turns denials into warnings. Off by default, except in finalizer-guard.
    group: Settings
    label: allowWaivers
    required: false
    type: boolean
    variable: allowWaivers
  - description: Globs for the field managers of the tools that show a denial to a person. They are refused whichever account they run as; other ServiceAccounts only get a warning. The default is `kubectl*`, `helm`, `argocd-controller`, `helm-controller`, `kustomize-controller`, `Terraform`, `HashiCorp`, `terraform-provider-*` and `pulumi-*`.
    group: Settings
    label: deployTools
    required: false
    type: array[
    variable: deployTools
  - description: Requests to leave alone. An entry applies when all of its fields match.
    group: Settings
    label: exempt
    required: false
    sequence_questions:
      - description: A group of that user.
        group: Settings
        label: groups
        required: false
        type: array[
        variable: groups
      - description: Labels that the object must all have.
        group: Settings
        label: labels
        required: false
        type: map[
        variable: labels
      - description: The object's name.
        group: Settings
        label: names
        required: false
        type: array[
        variable: names
      - description: The object's namespace.
        group: Settings
        label: namespaces
        required: false
        type: array[
        variable: namespaces
      - description: Why the entry exists, for those who read the settings.
        group: Settings
        label: reason
        required: false
        type: string
        variable: reason
      - description: Rule ids. Without it, the entry covers every rule.
        group: Settings
        label: rules
        required: false
        type: array[
        variable: rules
      - description: The last day (in UTC) or the last RFC 3339 time at which the entry applies.
        group: Settings
        label: until
        required: false
        type: string
        variable: until
      - description: The user who sends the request.
        group: Settings
        label: users
        required: false
        type: array[
        variable: users
    type: sequence[
    variable: exempt
  - description: A ceiling for all rules, for a rollout. The audit scan ignores it.
    group: Settings
    label: level
    options:
      - warn
      - deny
    required: false
    type: enum
    variable: level
  - description: The user as which policy-server makes its look-ups, so that their grants can be checked with no error in its log. The chart sets it on its own server.
    group: Settings
    label: lookupUser
    required: false
    type: string
    variable: lookupUser
  - default: 2
    description: The number of replicas from which a workload is highly available. The default is 2.
    group: Settings
    label: minReplicas
    required: false
    type: int
    variable: minReplicas
  - default: allow
    description: What a failed look-up does at admission. The default is to allow, with a warning.
    group: Settings
    label: onLookupError
    options:
      - allow
      - deny
    required: false
    type: enum
    variable: onLookupError
  - description: Globs for the users whose restores only warn. The default is a ServiceAccount named `velero` or `velero-server`, in the namespace `velero` or `openshift-adp`.
    group: Settings
    label: restoreUsers
    required: false
    type: array[
    variable: restoreUsers
  - description: Globs for their field managers. The default is `kustomize-controller`, `hypershift` and `clusterctl`.
    group: Settings
    label: workloadFirstInstallers.fieldManagers
    required: false
    type: array[
    variable: workloadFirstInstallers.fieldManagers
  - description: Globs for their users. The default is Flux's `system:serviceaccount:*:kustomize-controller`.
    group: Settings
    label: workloadFirstInstallers.users
    required: false
    type: array[
    variable: workloadFirstInstallers.users
  - description: Workload kinds beside Deployment and StatefulSet. Each must serve `/scale`, or make one of those two. A kind that `fleetwarden check` knows needs only `apiVersion` and `kind`.
    group: Settings
    label: workloadKinds
    required: false
    sequence_questions:
      - default: {}
        description: The labels that its operator adds. `{name}` is the object's name, and `*` a value that is set at run time.
        group: Settings
        label: addedLabels
        required: false
        type: map[
        variable: addedLabels
      - default: ""
        description: Such as `argoproj.io/v1alpha1`. Not needed if `kind` gives the version.
        group: Settings
        label: apiVersion
        required: false
        type: string
        variable: apiVersion
      - description: The path of a field that turns it off when false.
        group: Settings
        label: budget.enabled
        required: false
        type: string
        variable: budget.enabled
      - description: The number of replicas from which it is made.
        group: Settings
        label: budget.fromReplicas
        required: false
        type: int
        variable: budget.fromReplicas
      - description: The path of a `minAvailable` or `maxUnavailable` of the object's own.
        group: Settings
        label: budget.limits
        required: false
        type: string
        variable: budget.limits
      - description: How many pods it keeps. The default is all but one.
        group: Settings
        label: budget.minAvailable
        required: false
        type: int
        variable: budget.minAvailable
      - description: Such as `Rollout` or `argoproj.io/v1alpha1/Rollout`.
        group: Settings
        label: kind
        required: true
        type: string
        variable: kind
      - description: For a kind with no template, the path of the labels that it passes on to its pods.
        group: Settings
        label: labels
        required: false
        type: string
        variable: labels
      - description: The name of its resource. The default is the kind's English plural, in lower case.
        group: Settings
        label: plural
        required: false
        type: string
        variable: plural
      - description: The path of its number of replicas. The default is `spec.replicas`.
        group: Settings
        label: replicas
        required: false
        type: string
        variable: replicas
      - default: []
        description: The paths of labels that only some of its pods get.
        group: Settings
        label: runTimeLabels
        required: false
        type: array[
        variable: runTimeLabels
      - description: The path of its number of shards. An object with several is not checked.
        group: Settings
        label: shards
        required: false
        type: string
        variable: shards
      - description: The path of its pod template. The default is `spec.template`.
        group: Settings
        label: template
        required: false
        type: string
        variable: template
      - description: The path of a reference to the Deployment whose template it uses, with `name` and `scaleDown`.
        group: Settings
        label: workloadRef
        required: false
        type: string
        variable: workloadRef
    type: sequence[
    variable: workloadKinds
  - description: Expressions that must all hold.
    group: Settings
    label: workloadSelector.matchExpressions
    required: false
    sequence_questions:
      - description: The label's key.
        group: Settings
        label: key
        required: true
        type: string
        variable: key
      - description: "`In`, `NotIn`, `Exists` or `DoesNotExist`."
        group: Settings
        label: operator
        options:
          - In
          - NotIn
          - Exists
          - DoesNotExist
        required: true
        type: enum
        variable: operator
      - default: []
        description: The values, for `In` and `NotIn`.
        group: Settings
        label: values
        required: false
        type: array[
        variable: values
    type: sequence[
    variable: workloadSelector.matchExpressions
  - default: {}
    description: Labels that must all be there.
    group: Settings
    label: workloadSelector.matchLabels
    required: false
    type: map[
    variable: workloadSelector.matchLabels
  - description: No budget selects the pods of a highly available workload.
    group: Rule levels
    label: missing-budget
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.missing-budget
  - description: With every pod healthy, the budget allows no eviction.
    group: Rule levels
    label: blocks-drain
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.blocks-drain
  - description: The budget allows no eviction, and covers one pod that has no autoscaler. One that would block at any size is `blocks-drain`.
    group: Rule levels
    label: pins-single-replica
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.pins-single-replica
  - description: The budget lets every replica of a highly available workload go at once.
    group: Rule levels
    label: budget-too-loose
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.budget-too-loose
  - description: Two budgets select one pod.
    group: Rule levels
    label: overlapping-budgets
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.overlapping-budgets
  - description: The budget's `unhealthyPodEvictionPolicy` is not `AlwaysAllow`.
    group: Rule levels
    label: unhealthy-pods-block
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.unhealthy-pods-block
  - description: The budget has no selector, or one that no pod can match.
    group: Rule levels
    label: selects-nothing
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.selects-nothing
  - description: A request deletes the only budget of a live, highly available workload.
    group: Rule levels
    label: budget-removed
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.budget-removed
  - description: A dumped budget's live status allows no eviction, for a cause that no other rule names.
    group: Rule levels
    label: blocked-now
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.blocked-now
