//! What was read, and still not judged.

use std::fmt;

use fleetwarden_rules::kubernetes::ObjectId;

use crate::location::Location;
use crate::problem::Problem;

/// An object that could have a fault which the run would not have found.
#[derive(Clone, Debug)]
pub struct Unjudged {
    /// The object.
    pub object: ObjectId,
    /// Where the object starts.
    pub location: Location,
    /// Why the object was not judged.
    pub reason: Reason,
}

/// Why an object was not judged.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reason {
    /// Another object of the same name is applied after this one, from this place.
    Replaced(Location),
    /// The input holds requests or watch events, and their rules had no use for the object.
    StoodForCluster,
    /// A watch has no second version of the object to judge as an update.
    NeverUpdated,
    /// The object makes a controller deploy other objects, which the input may lack.
    NotRendered,
    /// The object binds this role, which neither input holds.
    UnknownRole(String),
    /// An expression in a task config has no known value. The text follows "this expression".
    UnknownValue(String),
    /// The object seems to have a fault, which input that was not read may disprove. The text says
    /// where that input is, and why it was not read.
    Unread(String),
    /// The object is an adapter's report, and its resource is unknown.
    NoResource,
    /// A ConfigurationPolicy gives only some of the object's fields, or fills them from templates.
    NotWhole,
    /// The workload has no budget in the input, but what is at this place may bring one.
    BudgetMayCome(Location),
    /// The budget may select pods that come from what is at this place, which was not rendered.
    PodsMayCome(Location),
    /// A rule compares the object with this one, which the input lacks.
    Lacks(ObjectId),
    /// This field holds a placeholder where a number belongs.
    Placeholder(String),
    /// The object has a fault as it is written, but a kustomization may change it or leave it out.
    Unsettled,
    /// The object's file is encrypted.
    Encrypted,
    /// The entry stands for objects that could not be rendered, for this reason.
    Unrendered(String),
    /// Any other reason, in the words of the rule that could not go on.
    Other(String),
    /// No rule applies to the object. This is listed only when it holds for all objects that were
    /// judged together.
    NoRule,
}

impl Reason {
    /// The reason for a finding that the input behind this problem may disprove.
    pub fn unread(problem: &Problem) -> Self {
        Self::Unread(format!("{}: {}", problem.location, problem.cause))
    }

    /// A name for the kind of reason. Baselines store it, so it must never change.
    pub fn code(&self) -> &'static str {
        match self {
            Self::Replaced(_) => "replaced",
            Self::StoodForCluster => "stood-for-cluster",
            Self::NeverUpdated => "never-updated",
            Self::NotRendered => "not-rendered",
            Self::UnknownRole(_) => "unknown-role",
            Self::UnknownValue(_) => "unknown-value",
            Self::Unread(_) => "unread-input",
            Self::NoResource => "no-resource",
            Self::NotWhole => "not-whole",
            Self::BudgetMayCome(_) => "budget-may-come",
            Self::PodsMayCome(_) => "pods-may-come",
            Self::Lacks(_) => "lacks-object",
            Self::Placeholder(_) => "placeholder",
            Self::Unsettled => "unsettled",
            Self::Encrypted => "encrypted",
            Self::Unrendered(_) => "cannot-render",
            Self::Other(_) => "other",
            Self::NoRule => "no-rule",
        }
    }

    /// Whether the entry stands for objects that were not seen.
    pub fn hides_objects(&self) -> bool {
        matches!(
            self,
            Self::NotRendered | Self::Encrypted | Self::Unrendered(_)
        )
    }

    /// Whether a rule could have had something to say, had the input been fuller.
    pub fn is_omission(&self) -> bool {
        !matches!(self, Self::NoRule | Self::NeverUpdated | Self::Replaced(_))
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Replaced(by) => write!(f, "the one at {by} replaces it"),
            Self::StoodForCluster => {
                f.write_str("beside requests or watch events it only stands for the cluster")
            }
            Self::NeverUpdated => f.write_str("the watch has no update of it"),
            Self::NotRendered => f.write_str("what it deploys is not rendered"),
            Self::UnknownRole(role) => write!(f, "it binds {role}, which the RBAC input lacks"),
            Self::UnknownValue(why) => write!(f, "this expression {why}"),
            Self::Unread(input) => write!(f, "the answer may be in what was not read ({input})"),
            Self::NoResource => {
                f.write_str("the rules on deletion need its resource; give --resource")
            }
            Self::NotWhole => f.write_str("it is only part of an object, or holds a template"),
            Self::BudgetMayCome(from) => write!(f, "its budget may come from {from}"),
            Self::PodsMayCome(from) => write!(f, "its pods may come from {from}"),
            Self::Lacks(other) => {
                let command = format!("kubectl get {} -o yaml", other.for_kubectl());
                write!(f, "the input lacks {other}; add the output of `{command}`")
            }
            Self::Placeholder(field) => write!(f, "{field} holds a placeholder; give --var"),
            Self::Unsettled => f.write_str("a kustomization may patch it, or leave it out"),
            Self::Encrypted => f.write_str("it is encrypted"),
            Self::Unrendered(reason) | Self::Other(reason) => f.write_str(reason),
            Self::NoRule => f.write_str("no rule applies to its kind"),
        }
    }
}

impl Unjudged {
    /// A sentence with the object and the reason.
    pub fn message(&self) -> String {
        format!("{} was not checked: {}", self.object, self.reason)
    }
}
