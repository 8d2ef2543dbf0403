//! The targets that findings come from.

use std::collections::HashMap;

use super::{Report, ReportedFinding};
use crate::Inventory;

/// How many of a finding's targets a sentence names.
const TARGETS_SHOWN: usize = 5;

impl Report {
    /// Marks this as the report on one rendered target.
    pub fn set_target(&mut self, name: &str) {
        self.targets = vec![name.to_owned()];
        for finding in &mut self.findings {
            finding.targets.clone_from(&self.targets);
        }
        for deployed in &mut self.deployed {
            deployed.target = Some(name.to_owned());
        }
        for inventory in self.inventories.iter_mut().flatten() {
            inventory.target = Some(name.to_owned());
        }
    }

    /// Records which deployer applies which of a target's objects, if the report has kept those.
    /// Call it before [`Self::set_target`], with the inventories in the order of their rendering.
    pub fn set_inventories(&mut self, inventories: Vec<Inventory>) {
        if let Some(kept) = &mut self.inventories {
            *kept = Inventory::join(inventories);
        }
    }

    /// Drops all that is said of a target which is the same in two revisions. Its objects and deployers
    /// stay, for the comparison of the other targets.
    pub fn leave_out_as_untouched(&mut self) {
        *self = Self {
            deployed: std::mem::take(&mut self.deployed),
            inventories: self.inventories.take(),
            judged_any: self.judged_any,
            omits_targets: true,
            ..Self::default()
        };
    }

    /// Records that Flux or Argo CD deploys the target.
    pub fn set_synced(&mut self) {
        self.deployed
            .iter_mut()
            .for_each(|deployed| deployed.is_synced = true);
    }

    /// Joins the findings that several targets get from the same line, whichever namespace each
    /// target puts the object in. A baseline must be applied first.
    pub fn join_shared(&mut self) {
        let mut joined: Vec<ReportedFinding> = Vec::new();
        let mut alike: HashMap<_, Vec<usize>> = HashMap::new();
        for finding in std::mem::take(&mut self.findings) {
            let Some(target) = finding.targets.first() else {
                joined.push(finding);
                continue;
            };
            // One line of a template may make objects of several names.
            let key = (
                finding.object.name.clone(),
                finding.location.to_string(),
                finding.level,
                finding.message(),
            );
            let earlier = alike.entry(key).or_default();
            let lacks_target = |index: &usize| {
                joined
                    .get(*index)
                    .is_some_and(|shared| !shared.targets.contains(target))
            };
            match earlier
                .iter()
                .copied()
                .find(lacks_target)
                .and_then(|index| joined.get_mut(index))
            {
                Some(shared) => {
                    shared.targets.push(target.clone());
                    shared.add_setters(finding.set_at);
                }
                None => {
                    earlier.push(joined.len());
                    joined.push(finding);
                }
            }
        }
        self.findings = joined;
    }
}

impl ReportedFinding {
    /// The words `in target a` or `in targets a, b`, if the finding has targets.
    pub(super) fn in_targets(&self) -> Option<String> {
        let (named, others) = self.targets.split_at(self.targets.len().min(TARGETS_SHOWN));
        match (named, others.len()) {
            ([], _) => None,
            ([only], _) => Some(format!("in target {only}")),
            (_, 0) => Some(format!("in targets {}", named.join(", "))),
            (_, more) => Some(format!("in targets {} and {more} more", named.join(", "))),
        }
    }

    /// The object, and its targets.
    pub(super) fn subject(&self) -> String {
        let targets = self.in_targets().map(|targets| format!(" {targets}"));
        format!("{}{}", self.object, targets.unwrap_or_default())
    }
}
