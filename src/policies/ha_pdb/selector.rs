//! Which of a workload's pods a selector picks, where not all of their labels are known.

use super::labels::{LabelValue, Labels, Text, ordinal};
use super::pods::PodSet;
use crate::kubernetes::{LabelTest, Requirement, Selector};
use crate::value::placeholder;

impl Requirement<'_> {
    fn may_select(&self, labels: &Labels<'_>) -> bool {
        let may_be = |found: &LabelValue<'_>, wanted: &Text<'_>| match found {
            LabelValue::Fixed(value) => placeholder::may_equal(wanted, value),
            other => *other == LabelValue::AtRunTime,
        };
        let mut found = labels
            .iter()
            .filter(|(key, _)| placeholder::may_equal(key, &self.key));
        let may_pass = |found| {
            self.test == LabelTest::Exists
                || self.wanted().iter().any(|wanted| may_be(found, wanted))
        };
        found.any(|(_, value)| may_pass(value)) || !self.select(labels).is_none()
    }

    pub(super) fn select(&self, labels: &Labels<'_>) -> PodSet {
        let value = labels.get(&self.key);
        match &self.test {
            LabelTest::Equals(wanted) => among(value, std::slice::from_ref(wanted)),
            LabelTest::In(wanted) => among(value, wanted),
            LabelTest::NotIn(unwanted) => among(value, unwanted).complement(),
            LabelTest::Exists => PodSet::all_if(value.is_some()),
            LabelTest::DoesNotExist => PodSet::all_if(value.is_none()),
        }
    }
}

fn among(value: Option<&LabelValue<'_>>, listed: &[Text<'_>]) -> PodSet {
    match value {
        None | Some(LabelValue::Generated | LabelValue::AtRunTime) => PodSet::NONE,
        Some(LabelValue::Fixed(value)) => PodSet::all_if(listed.contains(value)),
        Some(LabelValue::Ordinal(prefix)) => {
            PodSet::only(listed.iter().filter_map(|value| ordinal(prefix, value)))
        }
    }
}

impl<'a> Labels<'a> {
    /// A requirement for each label that is the same on every pod.
    pub fn as_requirements(&self) -> impl Iterator<Item = Requirement<'a>> {
        self.iter().filter_map(|(key, value)| match value {
            LabelValue::Fixed(value) => {
                Some(Requirement::equals(key.to_owned().into(), value.clone()))
            }
            _ => None,
        })
    }
}

impl Selector<'_> {
    pub(super) fn select(&self, labels: &Labels<'_>) -> PodSet {
        let mut pods = PodSet::all_if(*self != Self::Nothing);
        for requirement in self.requirements() {
            pods = pods.intersect(&requirement.select(labels));
            if pods.is_none() {
                break;
            }
        }
        pods
    }

    /// Whether the selector picks at least one of the pods.
    pub(super) fn selects_any(&self, labels: &Labels<'_>) -> bool {
        !self.select(labels).is_none()
    }

    /// Whether the selector could match, for some value of what is not known.
    pub(super) fn may_match(&self, labels: &Labels<'_>) -> bool {
        *self != Self::Nothing
            && self
                .requirements()
                .iter()
                .all(|term| term.may_select(labels))
    }

    /// Whether a key or a value that the selector asks for holds a placeholder.
    pub(super) fn has_placeholder(&self) -> bool {
        let mut texts =
            (self.requirements().iter()).flat_map(|term| term.wanted().iter().chain([&term.key]));
        texts.any(|text| placeholder::is_open(text))
    }
}
