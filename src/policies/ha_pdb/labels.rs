//! The labels of a workload's pods: the template's, and those that controllers add.

use std::borrow::Cow;

use crate::value::invalid::Invalid;
use crate::value::json::Json;
use crate::value::placeholder;

/// Text borrowed from the JSON wherever it holds no escape.
pub(super) type Text<'a> = Cow<'a, str>;

pub(super) const POD_NAME: &str = "statefulset.kubernetes.io/pod-name";
pub(super) const POD_INDEX: &str = "apps.kubernetes.io/pod-index";
pub(super) const REVISION_HASH: &str = "controller-revision-hash";
pub(super) const JOB_NAME: &str = "batch.kubernetes.io/job-name";

/// What a label's value is, as far as a manifest can tell.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum LabelValue<'a> {
    /// A value that is the same on every pod.
    Fixed(Text<'a>),
    /// A hash or a UID. A selector that names one stops matching at the next rollout, so it is
    /// treated as matching no value.
    Generated,
    /// A value that an operator sets on some pods, such as a role. A selector may or may not match
    /// it.
    AtRunTime,
    /// This prefix, then the ordinal of the StatefulSet's pod.
    Ordinal(Text<'a>),
}

/// Labels, sorted by key.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(super) struct Labels<'a>(Vec<(Text<'a>, LabelValue<'a>)>);

impl<'a> Labels<'a> {
    pub fn read(labels: Json<'a>) -> Result<Self, Invalid> {
        let mut read = Self::default();
        // Keys mostly come in order, which makes each insertion an append.
        for (key, value) in labels.members()? {
            let value = value.str().map_err(|error| error.within(&key))?;
            read.set(key, LabelValue::Fixed(value.unwrap_or_default()));
        }
        Ok(read)
    }

    pub fn get(&self, key: &str) -> Option<&LabelValue<'a>> {
        let (_, value) = self.0.get(self.position(key).ok()?)?;
        Some(value)
    }

    pub fn set(&mut self, key: Text<'a>, value: LabelValue<'a>) {
        match self.position(&key) {
            Ok(index) => {
                if let Some((_, old)) = self.0.get_mut(index) {
                    *old = value;
                }
            }
            Err(index) => self.0.insert(index, (key, value)),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &LabelValue<'a>)> {
        self.0.iter().map(|(key, value)| (key.as_ref(), value))
    }

    /// Whether a label holds a placeholder or is set at run time.
    pub fn has_unknown_value(&self) -> bool {
        self.iter().any(|(key, value)| match value {
            _ if placeholder::is_open(key) => true,
            LabelValue::Fixed(value) => placeholder::is_open(value),
            other => *other == LabelValue::AtRunTime,
        })
    }

    fn position(&self, key: &str) -> Result<usize, usize> {
        self.0
            .binary_search_by(|(other, _)| other.as_ref().cmp(key))
    }
}

/// The ordinal in a label's value, if the value is exactly what the StatefulSet controller would write.
pub(super) fn ordinal(prefix: &str, value: &str) -> Option<u32> {
    let digits = value.strip_prefix(prefix)?;
    let canonical = digits == "0" || digits.starts_with(|first| matches!(first, '1'..='9'));
    digits.parse().ok().filter(|_| canonical)
}
