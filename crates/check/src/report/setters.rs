//! The values files, patches and substitutions that a finding comes from.

use fleetwarden_manifests::Location;

use super::ReportedFinding;

/// How many places a finding keeps. A shared template may have one for each of a fleet's clusters.
const MAX_SETTERS: usize = 5;

impl ReportedFinding {
    pub(crate) fn add_setters(&mut self, places: Vec<Location>) {
        for place in places {
            let is_same = |known: &Location| known.order() == place.order();
            let is_known = is_same(&self.location) || self.set_at.iter().any(is_same);
            if !is_known && self.set_at.len() < MAX_SETTERS {
                self.set_at
                    .push(Location::in_file(&place.file, place.position));
            }
        }
    }

    /// The words `set at a.yaml:1, b.yaml:2`, if such places are known.
    pub(super) fn setters(&self) -> Option<String> {
        let places = Vec::from_iter(self.set_at.iter().map(Location::to_string));
        (!places.is_empty()).then(|| format!("set at {}", places.join(", ")))
    }
}
