//! The ids, levels and manual entries of the rules that the presets share.

use crate::finding::{Action, Rule};

pub const RUNNING_AFTER_DELETE: Rule = Rule {
    id: "running-after-delete",
    default: Action::Deny,
    what: "A deleting AzureMachine or AWSMachine reports its VM as running again, after a delete \
           reason.",
    why: "The providers never write this. It hides a failing deletion from everything that reads \
          the condition, so the machine hangs or its VM leaks. Every move among the delete \
          reasons is normal, and passes.",
    example: "`VMRunning=False/Deleting` becomes `VMRunning=True`.",
    fix: "Keep the condition `False`, with a delete reason, until the object is gone.",
};

pub const DELETION_UNDONE: Rule = Rule {
    id: "deletion-undone",
    default: Action::Deny,
    what: "A deleting Cluster or Machine turns its `Deleting` condition from `True` to `False`.",
    why: "Kubernetes cannot call a deletion off, so the status is wrong. A paused object that \
          merely stays `False` passes.",
    example: "`Deleting=True/DrainingNode` becomes `Deleting=False/NotDeleting`.",
    fix: "Keep `Deleting` at `True` once the object has a `deletionTimestamp`.",
};

pub const DELETION_STEP_BACK: Rule = Rule {
    id: "deletion-step-back",
    default: Action::Warn,
    what: "The `Deleting` reason of a Cluster or Machine returns to an earlier step.",
    why: "Each pass starts from the top, so this is legal, but something has added work to a \
          deletion that was under way. Skipping steps is silent, as is `InternalError`.",
    example: "`DrainingNode` becomes `WaitingForPreDrainHook`.",
    fix: "Look for a hook annotation that was added late, or a new descendant.",
};

pub const DELETING_WITHOUT_TIMESTAMP: Rule = Rule {
    id: "deleting-without-timestamp",
    default: Action::Warn,
    what: "A Cluster or Machine says `Deleting=True`, and has no `deletionTimestamp`.",
    why: "Whatever watches the condition takes a live object for one that is going away.",
    example: "A status restored from a backup that was taken during a deletion.",
    fix: "Write `Deleting=False` until the object is deleted.",
};

pub const EARLY_REMOVAL: Rule = Rule {
    id: "early-removal",
    default: Action::Deny,
    what: "Someone other than its controller removes a finalizer before the clean-up is done.",
    why: "The object vanishes, and with it the only record of cloud resources that still exist.",
    example: "`kubectl patch` empties the finalizers of an AzureMachine with \
              `VMRunning=False/DeletionFailed`.",
    fix: "Wait for what the message names. To accept the leak, annotate the object with \
          `fleetwarden/waive=finalizer-guard`.",
};

pub const ORPHANED_RESOURCES: Rule = Rule {
    id: "orphaned-resources",
    default: Action::Warn,
    what: "HyperShift's operator gives up on the cloud resources of a machine, an endpoint \
           service or a hosted cluster.",
    why: "It does so on purpose, so that a deletion ends when credentials are gone. The warning's \
          audit annotation is the record of what may remain.",
    example: "The operator releases an AzureMachine that has been `DeletionFailed` for 15 minutes.",
    fix: "Delete what remains in the cloud account.",
};

pub const ENDPOINT_ORPHANED_EARLY: Rule = Rule {
    id: "endpoint-orphaned-early",
    default: Action::Warn,
    what: "An AWSEndpointService loses its clean-up finalizer to HyperShift's operator within ten \
           minutes of its deletion, or to a person.",
    why: "The operator skips its wait whenever credentials are not known to be valid. The VPC \
          endpoint, its security group and its DNS records then leak.",
    example: "The operator removes the finalizer five seconds after the deletion starts.",
    fix: "Set this rule to `deny` under `levels` to enforce the ten minutes.",
};

pub const UNVERIFIED_REMOVER: Rule = Rule {
    id: "unverified-remover",
    default: Action::Warn,
    what: "A ServiceAccount or `system:` user that is not a known controller removes a finalizer, \
           and `controllers` does not say who its controller is.",
    why: "It may be the real controller under another name or in another namespace, and denying \
          that would stop every deletion.",
    example: "The ServiceAccount `infra:azure` releases an AzureMachine.",
    fix: "List the controller's users under `controllers`. Everyone else then falls under \
          `early-removal`, or `endpoint-orphaned-early`.",
};

pub const REMOVED_BEFORE_DELETION: Rule = Rule {
    id: "removed-before-deletion",
    default: Action::Warn,
    what: "A finalizer is removed from an object that is not being deleted.",
    why: "A delete that follows skips the clean-up. HyperShift's documented migration does this \
          on purpose and hides errors, so it only warns.",
    example: "`kubectl patch` empties the finalizers of a running Machine.",
    fix: "Unless this is a migration, put the finalizer back.",
};

pub const REMOVED_FOR_MOVE: Rule = Rule {
    id: "removed-for-move",
    default: Action::Warn,
    what: "A finalizer is removed from an object annotated \
           `clusterctl.cluster.x-k8s.io/delete-for-move`.",
    why: "`clusterctl move` does this after copying the object. Anyone who may patch the object \
          can set the annotation, so each use is recorded.",
    example: "`clusterctl move` to another management cluster.",
    fix: "Check that the target cluster has the object.",
};

pub const REMOVED_WHILE_PAUSED: Rule = Rule {
    id: "removed-while-paused",
    default: Action::Warn,
    what: "A person removes the finalizer of a deleting Cluster that has `spec.paused`.",
    why: "Cluster API never finishes the deletion of a paused Cluster, so this is how one is \
          handed over with its cloud resources intact. Its machines keep their own finalizers.",
    example: "The last step of the Azure provider's migration to AzureASOManagedControlPlane.",
    fix: "Check that something else now manages the cloud resources. To delete them, unpause \
          the Cluster instead.",
};

pub const FORCED_DESTROY: Rule = Rule {
    id: "forced-destroy",
    default: Action::Warn,
    what: "A tool other than kubectl takes the operator's finalizer off a deleting HostedCluster, \
           and leaves `openshift.io/destroy-cluster`.",
    why: "`hypershift destroy cluster --force` does this once its grace period is over, and then \
          deletes the cloud resources that it can find.",
    example: "`hypershift destroy cluster aws --force`.",
    fix: "Delete what remains in the cloud account.",
};

pub const READY_WHILE_REMEDIATION_BLOCKED: Rule = Rule {
    id: "ready-while-remediation-blocked",
    default: Action::Deny,
    what: "A NodePool is `Ready=True` while its MachineHealthCheck has \
           `RemediationAllowed=False`. Admission only warns.",
    why: "Auto-repair has stopped, and nothing that watches the NodePool can tell. The health \
          check changes first, and a denial would freeze the pool's whole status, so only the \
          audit scan and `fleetwarden check` fail on it.",
    example: "`Ready=True` beside `RemediationAllowed=False/TooManyUnhealthy`.",
    fix: "Repair or delete the unhealthy machines. If `Ready` stays `True`, the pool is paused or \
          the HyperShift operator is too old to report this.",
};

pub const REMEDIATION_CAUSE_HIDDEN: Rule = Rule {
    id: "remediation-cause-hidden",
    default: Action::Warn,
    what: "A NodePool is `Ready=False` for another reason than its blocked MachineHealthCheck \
           gives.",
    why: "The pool seems to be waiting for machines that auto-repair will never replace.",
    example: "`Ready=False/WaitingForAvailableMachines` beside \
              `RemediationAllowed=False/TooManyUnhealthy`.",
    fix: "Repair or delete the unhealthy machines.",
};
