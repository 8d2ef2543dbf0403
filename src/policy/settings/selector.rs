//! A label selector on labels that are known, as an object's own are.

use std::{borrow::Cow, collections::BTreeMap};

use serde::{Deserialize, Serialize};

use crate::{kubernetes::Object, policy::cel::Cel, value::invalid::Invalid};

/// Kubernetes' `matchLabels` and `matchExpressions`.
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(
    feature = "schema",
    derive(schemars::JsonSchema),
    schemars(description = "")
)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct LabelSelector {
    /// Labels that must all be there.
    pub match_labels: BTreeMap<String, String>,
    /// Expressions that must all hold.
    match_expressions: Vec<MatchExpression>,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct MatchExpression {
    /// The label's key.
    key: String,
    /// `In`, `NotIn`, `Exists` or `DoesNotExist`.
    operator: Operator,
    /// The values, for `In` and `NotIn`.
    #[serde(default)]
    values: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub enum Operator {
    In,
    NotIn,
    Exists,
    DoesNotExist,
}

impl Operator {
    /// Refuses an expression that the API server would.
    pub fn validate(self, key: &str, has_values: bool) -> Result<(), Invalid> {
        let refuse = |field, cause| Err(Invalid::new(cause).within(field));
        match (self, has_values) {
            _ if key.is_empty() => refuse("key", "is required"),
            (Self::In | Self::NotIn, false) => refuse("values", "In and NotIn need a value"),
            (Self::Exists | Self::DoesNotExist, true) => {
                refuse("values", "Exists and DoesNotExist take no value")
            }
            _ => Ok(()),
        }
    }
}

impl LabelSelector {
    pub(crate) fn matches(&self, object: &Object<'_>) -> bool {
        self.matches_labels(&|key| object.label(key))
    }

    /// Whether it selects an object whose labels these are.
    pub fn matches_labels<'l>(&self, label: &dyn Fn(&str) -> Option<Cow<'l, str>>) -> bool {
        let is = |key: &str, value: &String| label(key).is_some_and(|it| it == *value);
        let holds = |it: &MatchExpression| {
            let is_listed = || it.values.iter().any(|value| is(&it.key, value));
            match it.operator {
                Operator::In => is_listed(),
                Operator::NotIn => !is_listed(),
                Operator::Exists => label(&it.key).is_some(),
                Operator::DoesNotExist => label(&it.key).is_none(),
            }
        };
        self.match_labels.iter().all(|(key, value)| is(key, value))
            && self.match_expressions.iter().all(holds)
    }

    /// [`Self::matches`] in CEL, for the `selector` of the settings' `entry`, if it has one.
    pub(crate) fn matches_in_cel() -> Cel {
        let is_present = "(requirement.key in variables.labels)";
        let is_listed =
            format!("({is_present} && variables.labels[requirement.key] in requirement.values)");
        let holds = format!(
            "(requirement.operator.endsWith('In') ? {is_listed} : {is_present}) == \
             (requirement.operator in ['In', 'Exists'])"
        );
        Cel::all([
            Cel::every(
                "entry.?selector.?matchLabels.orValue({})",
                "key",
                Cel::all([
                    Cel::test("key in variables.labels"),
                    Cel::test("variables.labels[key] == entry.selector.matchLabels[key]"),
                ]),
            ),
            Cel::every(
                "entry.?selector.?matchExpressions.orValue([])",
                "requirement",
                Cel::test(holds),
            ),
        ])
    }

    /// Each label that it asks for by value, with the values that it takes.
    pub fn demands(&self) -> impl Iterator<Item = (&str, &[String])> {
        let equal =
            (self.match_labels.iter()).map(|(key, value)| (&**key, std::slice::from_ref(value)));
        let among = self
            .match_expressions
            .iter()
            .filter(|it| it.operator == Operator::In);
        equal.chain(among.map(|it| (&*it.key, &*it.values)))
    }

    /// Refuses a selector that the API server would.
    pub fn validate(&self) -> Result<(), Invalid> {
        for (index, it) in self.match_expressions.iter().enumerate() {
            (it.operator.validate(&it.key, !it.values.is_empty()))
                .map_err(|error| error.within_item(index).within("matchExpressions"))?;
        }
        Ok(())
    }
}
