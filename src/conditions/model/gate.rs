//! A gate: one finalizer, and the ways in which it may be removed.

use serde::Deserialize;

use super::{Lifecycle, List, Names, Text};
use crate::policy::finding::Action;
use crate::value::timestamp::Span;

/// Guards one finalizer. It replaces a preset's gate for the same kind, finalizer and field.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Gate {
    /// The rule's id.
    pub id: Text,
    /// What a removal that fits no alternative does. The default is `deny`.
    pub level: Option<Action>,
    /// The finalizer's name.
    pub finalizer: Text,
    /// The list that holds the finalizer. The default is `metadata.finalizers`.
    pub field: Option<Text>,
    /// What an early removal may leave behind, for the message.
    pub leaks: Option<Text>,
    /// The ways through the gate. They are tried in order, and the first that fits decides.
    pub alternatives: List<Alternative>,
}

impl Gate {
    pub const DEFAULT_LIST: &str = "metadata.finalizers";

    /// The path of the list that holds the finalizer.
    pub fn list(&self) -> &str {
        self.field.as_deref().unwrap_or(Self::DEFAULT_LIST)
    }
}

/// One way through a gate. It fits when all of its keys hold for the stored object. With
/// `controller`, `users` or `groups`, one of those must name the user.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Alternative {
    /// A name under `controllers`, or a built-in one.
    pub controller: Option<Text>,
    /// Globs for the user.
    #[serde(default)]
    pub users: Names,
    /// Globs for a group of the user.
    #[serde(default)]
    pub groups: Names,
    /// Globs for users who may not use this alternative.
    #[serde(default)]
    pub except_users: Names,
    /// Globs for field managers that may not use this alternative, such as `kubectl*`.
    #[serde(default)]
    pub except_field_managers: Names,
    /// No later alternative is tried for the users that this one names.
    #[serde(default)]
    pub exclusive: bool,
    /// The alternative fits only as long as `controllers` does not list this name.
    pub until_configured: Option<Text>,
    /// The object is `live`, or `deleting`.
    #[serde(rename = "while")]
    pub lifecycle: Option<Lifecycle>,
    /// The object has an annotation with this key.
    pub annotation: Option<Text>,
    /// The request leaves this other finalizer on the object.
    pub keeps: Option<Text>,
    /// States that must all hold.
    #[serde(default)]
    pub require: Names,
    /// States of which none may hold.
    #[serde(default)]
    pub forbid: Names,
    /// The object has been deleting for at least this long, such as `10m`.
    pub min_age: Option<Span>,
    /// `allow`, the default, or `warn`.
    #[serde(default)]
    pub verdict: AlternativeVerdict,
    /// The rule id of the warning. The default is the gate's.
    pub id: Option<Text>,
    /// The advice in the warning.
    pub fix: Option<Text>,
}

impl Alternative {
    /// Whether the alternative is only for certain users.
    pub fn names_users(&self) -> bool {
        self.controller.is_some() || !self.users.is_empty() || !self.groups.is_empty()
    }

    /// The controller that the alternative allows with no further condition, if there is one.
    pub fn unconditional_controller(&self) -> Option<&str> {
        let lists = [
            &self.except_users,
            &self.except_field_managers,
            &self.require,
            &self.forbid,
        ];
        let texts = [&self.until_configured, &self.annotation, &self.keeps];
        let is_free = self.verdict == AlternativeVerdict::Allow
            && self.lifecycle.is_none()
            && self.min_age.is_none()
            && lists.iter().all(|list| list.is_empty())
            && texts.iter().all(|text| text.is_none());
        self.controller.as_deref().filter(|_| is_free)
    }
}

/// What a fitting alternative does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
#[serde(rename_all = "lowercase")]
pub enum AlternativeVerdict {
    #[default]
    Allow,
    Warn,
}
