//! The state machines of the objects that are being deleted, with the step that each attempts.

use std::collections::BTreeMap;

use fleetwarden_check::{Config, LatestVersion, ObjectId};
use fleetwarden_rules::{DeletionProgress, Level, PolicyName};
use serde::Serialize;

use crate::outcome::{MAX_PICTURES, PageFinding, Pictures};

#[derive(Serialize)]
pub struct DeletionPicture {
    object: String,
    #[serde(flatten)]
    progress: DeletionProgress,
    /// What the machine's rule made of the step, if it objected.
    level: Option<Level>,
}

pub fn pictures(
    latest: &BTreeMap<ObjectId, LatestVersion>,
    config: &Config,
    findings: &[PageFinding],
) -> Pictures<DeletionPicture> {
    let settings = config.settings(PolicyName::DeletionConditions);
    let machines = latest.iter().flat_map(|(id, version)| {
        let machines = machines(settings.unwrap_or("{}"), version);
        machines.into_iter().map(move |progress| (id, progress))
    });
    let machines: Vec<_> = machines.collect();
    let total = machines.len();
    let drawn = (machines.into_iter().take(MAX_PICTURES)).map(|(id, progress)| {
        let object = id.to_string();
        let mut findings = findings.iter();
        let finding = findings.find(|it| it.rule == progress.rule && it.object == object);
        DeletionPicture {
            level: finding.map(|it| it.level),
            object,
            progress,
        }
    });
    let drawn = drawn.collect();
    Pictures { drawn, total }
}

/// The machines that the object is in or, if there is none, all of its kind's.
fn machines(settings: &str, version: &LatestVersion) -> Vec<DeletionProgress> {
    // The report names an object that cannot be read.
    let mut machines = DeletionProgress::of(settings, version.previous.as_deref(), &version.json)
        .unwrap_or_default();
    let is_entered = |machine: &DeletionProgress| machine.from.or(machine.to).is_some();
    if machines.iter().any(is_entered) {
        machines.retain(is_entered);
    }
    machines
}
