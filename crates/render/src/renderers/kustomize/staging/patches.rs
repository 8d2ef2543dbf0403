//! Lets a kustomization build although a base is left out.

use fleetwarden_manifests::SourceFile;
use serde_json::{Value, json};

use super::{Place, StagingFolder, check_syntax, is_sealed};
use crate::repository::{items, kustomization, text};

impl StagingFolder<'_> {
    /// A patch with no `target` fails if its object is in a gap. One with a `target` does not.
    pub(super) fn aim_patches(&mut self, place: &Place<'_>, content: &mut Value) {
        let older = kustomization::take(content, "patchesStrategicMerge");
        let older = items(&older, "").iter().map(|it| {
            match kustomization::is_inline(place.folder, text(it, "")) {
                true => json!({"patch": it}),
                false => json!({"path": it}),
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
                patch.get("target").is_none() && is_sound && !is_sealed(file)
            });
            let Some(file) = file else {
                aimed.push(patch);
                continue;
            };
            aimed.extend(file.objects().iter().map(|it| {
                let target = json!({"kind": it.id().kind, "name": it.id().name});
                json!({"patch": it.value.to_string(), "target": target, "options": patch.get("options")})
            }));
        }
        json_patch::merge(content, &json!({"patches": aimed}));
    }
}
