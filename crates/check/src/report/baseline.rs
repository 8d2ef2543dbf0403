//! Findings that a repository already had.

use std::collections::HashSet;

use serde::Deserialize;

use crate::{ReadError, Report};

/// The findings of an earlier JSON report, by rule and object.
#[derive(Clone, Debug, Deserialize)]
#[serde(expecting = "a report written by `fleetwarden check --format json`")]
pub struct Baseline {
    findings: HashSet<Known>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(expecting = "a finding")]
struct Known {
    rule: String,
    kind: String,
    #[serde(default)]
    namespace: String,
    name: String,
}

impl Baseline {
    /// Reads a report that [`Report::to_json`] wrote.
    pub fn read(bytes: &[u8]) -> Result<Self, ReadError> {
        crate::from_yaml(bytes)
    }
}

impl Report {
    /// Leaves out the findings that the baseline holds, and counts them.
    pub fn leave_out(&mut self, baseline: &Baseline) {
        let before = self.findings.len();
        self.findings.retain(|finding| {
            !baseline.findings.contains(&Known {
                rule: finding.rule.clone(),
                kind: finding.object.kind.clone(),
                namespace: finding.object.namespace.clone(),
                name: finding.object.name.clone(),
            })
        });
        self.baselined += before - self.findings.len();
    }
}
