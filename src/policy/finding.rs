//! What rules report: a [`Fault`] as a rule sees it, and the [`Finding`] that settings make of it.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::world::{Lookup, LookupError};
use crate::kubernetes::ObjectId;
use crate::kubernetes::kinds::{group_and_version, plural};
use crate::value::invalid::Invalid;
use crate::value::{json, text};

/// The severity of a finding.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, strum::Display,
)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
#[strum(serialize_all = "lowercase")]
#[serde(rename_all = "lowercase", try_from = "serde_json::Value")]
#[cfg_attr(feature = "schema", schemars(!try_from))]
pub enum Level {
    /// The write goes through, with a warning.
    Warn,
    /// The write is refused.
    Deny,
}

impl TryFrom<serde_json::Value> for Level {
    type Error = Invalid;

    fn try_from(value: serde_json::Value) -> Result<Self, Invalid> {
        json::variant(&value, &[("warn", Self::Warn), ("deny", Self::Deny)])
    }
}

/// What a rule is set to do.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::Display,
)]
#[strum(serialize_all = "lowercase")]
#[serde(rename_all = "lowercase", try_from = "serde_json::Value")]
pub enum Action {
    /// Report nothing.
    Off,
    /// Report at [`Level::Warn`].
    Warn,
    /// Report at [`Level::Deny`], where the request is to blame.
    Deny,
}

impl TryFrom<serde_json::Value> for Action {
    type Error = Invalid;

    fn try_from(value: serde_json::Value) -> Result<Self, Invalid> {
        let variants = [
            ("off", Self::Off),
            ("warn", Self::Warn),
            ("deny", Self::Deny),
        ];
        json::variant(&value, &variants)
    }
}

#[cfg(feature = "schema")]
impl schemars::JsonSchema for Action {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        "Action".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        // kubectl and Helm read a bare `off` as false.
        schemars::json_schema!({"enum": ["deny", "warn", "off", false]})
    }
}

/// A request's part in a fault. It sets the level at admission; an end state ignores it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Blame {
    /// The fault was there before, or a denial could wedge the cluster. The result is at most a
    /// warning.
    Tolerated,
    /// The request causes the fault, but normal installs and controllers pass through this state.
    /// The result is a warning, unless `levels` sets the rule to `deny`.
    Passing,
    /// The request causes the fault, so the rule's level applies.
    Caused,
}

/// How far the objects that a rule saw prove its finding.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Certainty {
    /// The objects prove the fault.
    Proven,
    /// The objects prove the fault if this premise holds. Input that was not read may disprove it.
    Assuming(Premise),
    /// The rule has found no fault: the files tell it too little to check the object.
    NotChecked(Lack),
}

/// What a rule takes to be true of its input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Premise {
    /// The input has every PodDisruptionBudget.
    AllBudgets,
    /// The input has every workload and autoscaler, which together give a budget's number of pods.
    AllPods,
}

/// What a rule would need in order to check an object.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Lack {
    /// The rule needs this object, which a cluster may have and a dump may have left out.
    Object(Box<ObjectId>),
    /// The rule needs a fact that files do not give. The finding's cause says which.
    Fact,
}

/// What a rule returns. It knows nothing of settings or output.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub rule: Cow<'static, str>,
    /// What to do when `levels` does not name the rule.
    pub default: Action,
    pub blame: Blame,
    pub certainty: Certainty,
    /// A sentence with the real values.
    pub cause: String,
    /// A sentence that says what to do.
    pub fix: String,
    /// See [`Finding::fix_if_deployed`].
    pub fix_if_deployed: Option<String>,
    /// See [`Finding::field`].
    pub field: Option<String>,
    /// See [`Finding::snippet`].
    pub snippet: Option<String>,
    /// See [`Finding::replacement`].
    pub replacement: Option<Box<Replacement>>,
}

/// A value that repairs a fault.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replacement {
    /// The field to set, which need not be the one at fault.
    pub field: String,
    /// The value.
    pub value: String,
}

impl Fault {
    /// A fault that the request [caused](Blame::Caused).
    pub fn new(
        rule: impl Into<Cow<'static, str>>,
        default: Action,
        cause: impl Into<String>,
        fix: impl Into<String>,
    ) -> Self {
        Self {
            rule: rule.into(),
            default,
            blame: Blame::Caused,
            certainty: Certainty::Proven,
            cause: cause.into(),
            fix: fix.into(),
            fix_if_deployed: None,
            field: None,
            snippet: None,
            replacement: None,
        }
    }

    pub fn blame(self, blame: Blame) -> Self {
        Self { blame, ..self }
    }

    pub fn assuming(self, premise: Premise) -> Self {
        let certainty = Certainty::Assuming(premise);
        Self { certainty, ..self }
    }

    pub fn at(self, field: impl Into<String>) -> Self {
        let field = Some(field.into());
        Self { field, ..self }
    }

    /// A field that a rule needs and cannot read. Where the old object has the same fault, the
    /// caller must mark it [`Blame::Tolerated`].
    pub fn malformed(error: &Invalid) -> Self {
        let (cause, fix) = (format!("{error}."), "Correct the field.");
        Self::new(Finding::MALFORMED_FIELD, Action::Deny, cause, fix).at(error.path())
    }

    /// The answer of a rule that cannot check an object in a file. The `reason` follows the word
    /// "since".
    pub fn not_checked(reason: impl Into<String>) -> Self {
        Self {
            certainty: Certainty::NotChecked(Lack::Fact),
            ..Self::new("not-checked", Action::Warn, reason, "")
        }
    }

    /// The answer of a rule that must compare an object in a file with one that the files lack.
    pub fn lacking(other: ObjectId) -> Self {
        let fault = Self::not_checked(format!("the input lacks {other}")).at("");
        let certainty = Certainty::NotChecked(Lack::Object(other.into()));
        Self { certainty, ..fault }
    }

    /// A look-up that a verdict depends on, and that has no answer.
    pub fn lookup_failed(lookup: &Lookup<'_>, error: &LookupError) -> Self {
        let Lookup {
            api_version, kind, ..
        } = lookup;
        let why = error.to_string();
        let why = text::shorten(&why, 300);
        let cause = format!("Not checked: cannot read {api_version} {kind}: {why}.");
        let fix = match error {
            LookupError::NotGranted => format!(
                "Add {{apiVersion: {api_version}, kind: {kind}}} to the policy's contextAwareResources."
            ),
            LookupError::NoCapability => format!(
                "Add kubernetes/{} to the policy's host capabilities.",
                lookup.operation()
            ),
            LookupError::Forbidden { .. } => {
                let resource = [&plural(kind), group_and_version(api_version).0].join(".");
                let resource = resource.trim_end_matches('.');
                format!("Bind it a ClusterRole with get, list and watch on {resource}.")
            }
            LookupError::UnknownKind => {
                "Install its CRD, or turn off the rules that read it.".into()
            }
            LookupError::NotFound | LookupError::Failed(_) => {
                format!("Check that policy-server may get, list and watch {kind}.")
            }
        };
        Self::new(Finding::LOOKUP_FAILED, Action::Warn, cause, fix)
    }
}

/// One thing that a policy has to say about an object.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// The rule's id.
    pub rule: Cow<'static, str>,
    /// The level, after settings, waivers and the request's [`Blame`] are applied.
    pub level: Level,
    /// How far the objects that were seen prove the finding.
    pub certainty: Certainty,
    /// What is wrong, with the real values.
    pub cause: String,
    /// What to do about it.
    pub fix: String,
    /// What to do instead if the object turns out to be deployed with this fault already.
    pub fix_if_deployed: Option<String>,
    /// The field at fault, such as `spec.resources[0].spec.azureName`.
    pub field: Option<String>,
    /// YAML that repairs the fault, ready to paste.
    pub snippet: Option<String>,
    /// The value that the fix offers.
    pub replacement: Option<Box<Replacement>>,
    /// What turned the finding into a warning, if it would have been a denial.
    pub softened_by: Option<Leniency>,
}

/// What turns a denial into a warning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leniency {
    /// The object's annotation, which holds at every stage of a rollout.
    Waiver,
    /// The setting `level: warn`.
    Ceiling,
}

impl Finding {
    /// The rule, in every policy, for a field that cannot be read.
    pub const MALFORMED_FIELD: &str = "malformed-field";
    /// The rule, in every policy, for a look-up that failed.
    pub const LOOKUP_FAILED: &str = "lookup-failed";

    /// Whether a waiver made a warning of a denial.
    pub fn is_waived(&self) -> bool {
        self.softened_by == Some(Leniency::Waiver)
    }

    /// `[rule-id]`, the cause and the fix.
    pub fn message(&self) -> String {
        format!("[{}] {} {}", self.rule, self.cause, self.fix)
    }
}

/// A rule's entry in the manual.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// The rule's id.
    pub rule: String,
    /// The rule's action on an end state, unless `levels` says otherwise.
    pub default: Action,
    /// What the rule finds, in one sentence.
    pub what: String,
    /// The harm that follows.
    pub why: String,
    /// Input that breaks the rule, in Markdown.
    pub example: String,
    /// What to do.
    pub fix: String,
    /// The rule's transitions, as Mermaid text.
    pub diagram: Option<String>,
}

impl Explanation {
    /// An entry whose texts are still empty.
    pub fn new(rule: &str, default: Action) -> Self {
        Self {
            rule: rule.into(),
            default,
            what: String::new(),
            why: String::new(),
            example: String::new(),
            fix: String::new(),
            diagram: None,
        }
    }
}

/// A rule written in Rust: its id, level and manual entry, kept beside its logic.
#[derive(Clone, Copy, Debug)]
pub struct Rule {
    pub id: &'static str,
    pub default: Action,
    pub what: &'static str,
    pub why: &'static str,
    pub example: &'static str,
    pub fix: &'static str,
}

impl Rule {
    pub fn fault(&self, cause: impl Into<String>, fix: impl Into<String>) -> Fault {
        Fault::new(self.id, self.default, cause, fix)
    }

    pub fn explain(&self) -> Explanation {
        Explanation {
            what: self.what.into(),
            why: self.why.into(),
            example: self.example.into(),
            fix: self.fix.into(),
            ..Explanation::new(self.id, self.default)
        }
    }
}
