//! Lets a kustomization build although a base is left out.

use fleetwarden_manifests::object::{items, text};
use fleetwarden_manifests::{Setter, SourceFile};
use serde_json::{Value, json};

use super::{Kustomization, StagingFolder, check_syntax, has_encrypted_kind};
use crate::repository::kustomization;

impl StagingFolder<'_> {
    /// Gives each patch a `target`. A patch without one fails if its object was left out, and a
    /// patch with one does not.
    pub(super) fn add_patch_targets(&mut self, place: &Kustomization<'_>, content: &mut Value) {
        let older = kustomization::take(content, "patchesStrategicMerge");
        let older = items(&older, "").iter().map(|entry| {
            match kustomization::is_inline(place.folder, text(entry, "")) {
                true => json!({"patch": entry}),
                false => json!({"path": entry}),
            }
        });
        let newer = kustomization::take(content, "patches");
        let mut aimed = Vec::new();
        for patch in older.chain(items(&newer, "").iter().cloned()) {
            let file = match text(&patch, "/path") {
                "" => Some(SourceFile::new("", text(&patch, "/patch").into())),
                path => self.read_entry(place, path).ok(),
            };
            let file = file.filter(|file| {
                let is_sound = !file.objects().is_empty() && check_syntax(file).is_ok();
                patch.get("target").is_none() && is_sound && !has_encrypted_kind(file)
            });
            let Some(file) = file else {
                aimed.push(patch);
                continue;
            };
            let is_in_file = !file.name().is_empty();
            self.patches
                .extend(is_in_file.then(|| Setter::Patch(file.clone())));
            aimed.extend(file.objects().iter().map(|object| {
                let target = json!({"kind": object.id().kind, "name": object.id().name});
                json!({"patch": object.value.to_string(), "target": target, "options": patch.get("options")})
            }));
        }
        json_patch::merge(content, &json!({"patches": aimed}));
    }
}
