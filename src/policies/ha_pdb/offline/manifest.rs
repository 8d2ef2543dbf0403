//! A proposed budget as YAML, ready to paste.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::Serialize;
use serde_saphyr::FlowMap;

use crate::kubernetes::{LabelTest, Operator, Requirement};
use crate::policies::ha_pdb::budget;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PodDisruptionBudget<'a> {
    api_version: &'a str,
    kind: &'a str,
    metadata: ObjectMeta<'a>,
    spec: PodDisruptionBudgetSpec<'a>,
}

#[derive(Serialize)]
struct ObjectMeta<'a> {
    name: &'a str,
    #[serde(skip_serializing_if = "str::is_empty")]
    namespace: &'a str,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PodDisruptionBudgetSpec<'a> {
    max_unavailable: u32,
    unhealthy_pod_eviction_policy: &'a str,
    selector: LabelSelector<'a>,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct LabelSelector<'a> {
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    match_labels: BTreeMap<&'a str, &'a str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    match_expressions: Vec<FlowMap<LabelSelectorRequirement<'a>>>,
}

#[derive(Serialize)]
struct LabelSelectorRequirement<'a> {
    key: &'a str,
    operator: Operator,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    values: &'a [Cow<'a, str>],
}

/// The budget that lets one of the selected pods go at a time.
pub fn budget(name: &str, namespace: &str, requirements: &[Requirement<'_>]) -> String {
    let mut selector = LabelSelector::default();
    for Requirement { key, test } in requirements {
        let (operator, values): (_, &[_]) = match test {
            LabelTest::Equals(value) => {
                selector.match_labels.insert(key, value);
                continue;
            }
            LabelTest::In(values) => (Operator::In, values),
            LabelTest::NotIn(values) => (Operator::NotIn, values),
            LabelTest::Exists => (Operator::Exists, &[]),
            LabelTest::DoesNotExist => (Operator::DoesNotExist, &[]),
        };
        let expression = LabelSelectorRequirement {
            key,
            operator,
            values,
        };
        selector.match_expressions.push(FlowMap(expression));
    }
    let budget = PodDisruptionBudget {
        api_version: "policy/v1",
        kind: budget::KIND,
        metadata: ObjectMeta { name, namespace },
        spec: PodDisruptionBudgetSpec {
            max_unavailable: 1,
            unhealthy_pod_eviction_policy: "AlwaysAllow",
            selector,
        },
    };
    let options =
        serde_saphyr::ser_options! { compact_list_indent: false, prefer_block_scalars: false };
    // Strings, numbers and maps with string keys can always be written.
    serde_saphyr::to_string_with_options(&budget, options).unwrap_or_default()
}
