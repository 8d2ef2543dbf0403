# Written by `make generate`. Do not edit.
questions:
  - description: Whether the annotation `fleetwarden/waive` turns denials into warnings. Off by default, except in finalizer-guard.
    group: Settings
    label: allowWaivers
    required: false
    type: boolean
    variable: allowWaivers
  - description: "Globs for the users that each controller runs as, in place of the upstream defaults: `azure`, `aws`, `clusterApi`, `hypershift`, `controlPlaneOperator`, `namespace`, or a name that one of your gates uses. `{namespace}` stands for the object's. Listing a controller makes its gates strict."
    group: Settings
    label: controllers
    required: false
    type: map[
    variable: controllers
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
  - description: Someone other than its controller removes a finalizer before the clean-up is done.
    group: Rule levels
    label: early-removal
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.early-removal
  - description: A person or a deploy tool removes a provider's finalizer from a deleting object, of a kind that has no preset of its own.
    group: Rule levels
    label: finalizer-stripped
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.finalizer-stripped
  - description: HyperShift's operator gives up on the cloud resources of a machine, an endpoint service or a hosted cluster.
    group: Rule levels
    label: orphaned-resources
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.orphaned-resources
  - description: An AWSEndpointService loses its clean-up finalizer to HyperShift's operator within ten minutes of its deletion, or to a person.
    group: Rule levels
    label: endpoint-orphaned-early
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.endpoint-orphaned-early
  - description: A ServiceAccount or `system:` user that is not a known controller removes a finalizer, and `controllers` does not say who its controller is.
    group: Rule levels
    label: unverified-remover
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.unverified-remover
  - description: A finalizer is removed from an object that is not being deleted.
    group: Rule levels
    label: removed-before-deletion
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.removed-before-deletion
  - description: A finalizer is removed from an object annotated `clusterctl.cluster.x-k8s.io/delete-for-move`.
    group: Rule levels
    label: removed-for-move
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.removed-for-move
  - description: A person removes the finalizer of a deleting Cluster that has `spec.paused`, or of its infrastructure, control plane or pools.
    group: Rule levels
    label: removed-while-paused
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.removed-while-paused
  - description: A tool other than kubectl takes the operator's finalizer off a deleting HostedCluster, and leaves `openshift.io/destroy-cluster`.
    group: Rule levels
    label: forced-destroy
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.forced-destroy
  - description: A finalizer is removed, and the condition or time that decides cannot be read.
    group: Rule levels
    label: unreadable-state
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.unreadable-state
