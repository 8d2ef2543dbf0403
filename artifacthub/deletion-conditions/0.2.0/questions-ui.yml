# Written by `make generate`. Do not edit.
questions:
  - description: Whether the annotation `fleetwarden/waive` turns denials into warnings. Off by default, except in finalizer-guard.
    group: Settings
    label: allowWaivers
    required: false
    type: boolean
    variable: allowWaivers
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
  - description: How long a deletion may take before `stuck-deletion` reports it. The default is `1h`.
    group: Settings
    label: stuckAfter
    required: false
    type: string
    variable: stuckAfter
  - description: A deleting AzureMachine or AWSMachine reports its VM as running again, after a delete reason.
    group: Rule levels
    label: running-after-delete
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.running-after-delete
  - description: A deleting Cluster or Machine turns its `Deleting` condition from `True` to `False`.
    group: Rule levels
    label: deletion-undone
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.deletion-undone
  - description: The `Deleting` reason of a Cluster or Machine returns to an earlier step.
    group: Rule levels
    label: deletion-step-back
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.deletion-step-back
  - description: A Cluster or Machine says `Deleting=True`, and has no `deletionTimestamp`.
    group: Rule levels
    label: deleting-without-timestamp
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.deleting-without-timestamp
  - description: While deleting, a condition leaves a known state for one that no rule describes, or vanishes.
    group: Rule levels
    label: unrecognised-state
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.unrecognised-state
  - description: An object is still being deleted after `stuckAfter`. Only the audit scan and `fleetwarden check` report it; admission is silent.
    group: Rule levels
    label: stuck-deletion
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.stuck-deletion
  - description: A condition is listed twice or has no valid type, status or time, or another field that a rule reads has the wrong form.
    group: Rule levels
    label: malformed-conditions
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.malformed-conditions
