//! `protected`: the deletion of a protected object.

use crate::policies::deletion_protection::WriteContext;
use crate::policy::finding::{Action, Fault, Rule};

pub const RULE: Rule = Rule {
    id: "protected",
    default: Action::Deny,
    what: "A protected object is deleted.",
    why: "A deletion cannot be undone: once the object has its `deletionTimestamp`, its \
          controllers tear down all that it stands for.",
    example: "A prune, or `kubectl delete --all` in the wrong context, reaches a Cluster with \
              the label `fleetwarden/protect: \"true\"`.",
    fix: "If you mean it, run the command in the message, and delete again.",
};

pub(super) fn check(write: &WriteContext<'_>) -> Option<Fault> {
    let target = write.target;
    let mark = target.marks.first()?.to_string();
    let cause = cause(&target.to_string(), &mark, target.role.destroys());
    Some(write.refusal(&RULE, cause, target))
}

pub fn cause(target: &str, mark: &str, lost: &str) -> String {
    format!("{target} is protected by {mark}. Deleting it would destroy {lost}.")
}
