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
  - description: The report names no adapter, has an `observed_generation` below 1, a wrongly typed field under `metadata`, or a condition with no type, a repeated type, or a status other than True, False and Unknown.
    group: Rule levels
    label: invalid-report
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.invalid-report
  - description: The report lacks Applied, Available or Health.
    group: Rule levels
    label: missing-condition
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.missing-condition
  - description: "`observed_time` is over 5 minutes ahead, or over 30 minutes behind."
    group: Rule levels
    label: time-out-of-range
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.time-out-of-range
  - description: HyperFleet would accept the report and discard it.
    group: Rule levels
    label: report-dropped
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.report-dropped
  - description: Finalized is True, and the resource has no `deleted_time`.
    group: Rule levels
    label: finalized-without-deletion
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.finalized-without-deletion
  - description: Finalized is True beside Applied=True, an Available that is not False, or a Health that is not True. In a task config, also in a state where a thing may still be there.
    group: Rule levels
    label: finalized-too-early
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.finalized-too-early
  - description: The resource has a `deleted_time`, and the report has no Finalized.
    group: Rule levels
    label: finalized-missing
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.finalized-missing
  - description: Finalized is True at an older generation than the deleting resource's.
    group: Rule levels
    label: finalized-stale
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.finalized-stale
  - description: Finalized goes from True to False.
    group: Rule levels
    label: finalized-reverted
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.finalized-reverted
  - description: A condition's reason contradicts its status, or whether the resource is being deleted.
    group: Rule levels
    label: misleading-reason
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.misleading-reason
  - description: Applied or Available is True, and the resource has a `deleted_time`.
    group: Rule levels
    label: active-while-deleting
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.active-while-deleting
  - description: "In a task config: no state of a deleting resource reports Finalized=True."
    group: Rule levels
    label: never-finalized
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.never-finalized
  - description: "In a task config: a precondition stops the run for a deleting resource."
    group: Rule levels
    label: deletion-blocked
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.deletion-blocked
  - description: "In a task config: no state deletes one of the things that it makes."
    group: Rule levels
    label: never-deleted
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.never-deleted
