# For each policy, the writes to its built-in kinds that can change a verdict, in CEL.

name-pattern:
  name: may-change-a-name
  expression: >-
    request.operation != 'UPDATE' || (
      !has(object.metadata.deletionTimestamp) && (
        object.?spec != oldObject.?spec ||
        object.metadata.?labels != oldObject.metadata.?labels ||
        object.metadata.?annotations != oldObject.metadata.?annotations ||
        object.metadata.?ownerReferences != oldObject.metadata.?ownerReferences))

# Labels, because `workloadSelector` reads them.
ha-pdb:
  name: may-change-coverage
  expression: >-
    request.operation != 'UPDATE' || (
      !has(object.metadata.deletionTimestamp) && (
        object.?spec != oldObject.?spec ||
        object.metadata.?labels != oldObject.metadata.?labels))

# The CREATE rules of this policy and the next are for the audit scan, which reads no conditions.
# The API server gives every new Namespace the same status.
deletion-conditions:
  name: deleting-or-conditions-changed
  expression: >-
    request.operation != 'UPDATE' ? has(object.status) && request.kind.kind != 'Namespace' : (
      has(object.metadata.deletionTimestamp) ||
      object.?status.?conditions != oldObject.?status.?conditions ||
      object.?status.?v1beta2 != oldObject.?status.?v1beta2 ||
      object.?status.?deprecated != oldObject.?status.?deprecated)

# Even a status that stays the same is sent, because the related object may have changed.
condition-propagation:
  name: has-a-status
  expression: has(object.status)

finalizer-guard:
  name: removes-a-finalizer
  expression: >-
    oldObject.metadata.?finalizers.orValue([]).exists(name,
      !(name in object.metadata.?finalizers.orValue([]))) ||
    (request.kind.kind == 'Namespace' &&
      oldObject.?spec.?finalizers.orValue([]).exists(name,
        !(name in object.?spec.?finalizers.orValue([]))))
