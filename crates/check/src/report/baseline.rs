//! Findings that a repository already had.

use std::collections::HashMap;

use serde::Deserialize;

use crate::{ReadError, Report, Reported};

/// The findings of an earlier JSON report, by rule and object.
#[derive(Clone, Debug, Deserialize)]
#[serde(expecting = "a report written by `fleetwarden check --format json`")]
pub struct Baseline {
    findings: Vec<Known>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(expecting = "a finding")]
struct Known {
    rule: String,
    kind: String,
    #[serde(default)]
    namespace: String,
    name: String,
    #[serde(default)]
    file: String,
}

impl Baseline {
    /// Reads a report that [`Report::to_json`] wrote.
    pub fn read(bytes: &[u8]) -> Result<Self, ReadError> {
        crate::from_yaml(bytes)
    }
}

impl Report {
    /// Leaves out the findings that the baseline holds, and counts them.
    ///
    /// Each entry stands for one finding, since several clusters may have an object of one name.
    /// It goes to a finding in its own file, if there is one.
    pub fn leave_out(&mut self, baseline: &Baseline) {
        let mut files: HashMap<[String; 4], Vec<&str>> = HashMap::new();
        for known in &baseline.findings {
            let key = [&known.rule, &known.kind, &known.namespace, &known.name].map(String::clone);
            files.entry(key).or_default().push(&known.file);
        }
        let before = self.findings.len();
        for in_any_file in [false, true] {
            self.findings.retain(|finding| {
                let Some(files) = files.get_mut(&key(finding)) else {
                    return true;
                };
                let fits = |file: &&str| in_any_file || *file == finding.location.file;
                let used = files.iter().position(fits).map(|at| files.swap_remove(at));
                used.is_none()
            });
        }
        self.baselined += before - self.findings.len();
    }
}

fn key(Reported { rule, object, .. }: &Reported) -> [String; 4] {
    [rule, &object.kind, &object.namespace, &object.name].map(String::clone)
}
