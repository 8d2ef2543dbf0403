//! A label selector as settings and typed manifests write it.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::Deserialize;

use super::selector::{Operator, Requirement};
use crate::value::invalid::Invalid;

/// Kubernetes' `matchLabels` and `matchExpressions`.
#[derive(Debug, Default, PartialEq, Eq, Hash, Deserialize)]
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

#[derive(Debug, PartialEq, Eq, Hash, Deserialize)]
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

impl LabelSelector {
    /// Whether the selector matches an object. `label` gives the value of one of that object's
    /// labels.
    pub fn matches<'l>(&self, label: impl Fn(&str) -> Option<Cow<'l, str>>) -> bool {
        let labels = self.match_labels.iter();
        let equal = labels.map(|(key, value)| Requirement::equals(key.into(), value.into()));
        let expressions = self.match_expressions.iter().map(|expression| {
            let values = expression.values.iter().map(Cow::from).collect();
            Requirement::new(Cow::from(&expression.key), expression.operator, values)
        });
        (equal.chain(expressions)).all(|requirement| requirement.matches(&label))
    }

    /// Refuses a selector that the API server would.
    pub fn validate(&self) -> Result<(), Invalid> {
        for (index, expression) in self.match_expressions.iter().enumerate() {
            let has_values = !expression.values.is_empty();
            (expression.operator.validate(&expression.key, has_values))
                .map_err(|error| error.within_item(index).within("matchExpressions"))?;
        }
        Ok(())
    }
}
