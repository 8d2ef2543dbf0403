//! A kustomization's generators and transformers, which may be programs.

use fleetwarden_check::{ObjectId, SourceFile};
use serde_json::{Value, json};

use super::{Place, Stage};
use crate::render::outcome::{Failure, MayBring};
use crate::repository::kustomization::{self, is_inline};
use crate::repository::{items, text};

const NOT_RUN: &str = "it is a plugin, and nothing from the repository is run";

impl Stage<'_> {
    /// Keeps the plugins that are built into kustomize, with their files copied.
    pub(super) fn inline_plugins(
        &mut self,
        place: &Place<'_>,
        content: &mut Value,
    ) -> Result<(), Failure> {
        // These change nothing.
        kustomization::take(content, "validators");
        for field in ["generators", "transformers"] {
            let mut kept = Vec::new();
            for entry in items(&kustomization::take(content, field), "") {
                let configs = self.configs(place, text(entry, "")).unwrap_or_default();
                let is_built_in = |it: &Value| {
                    text(it, "/apiVersion") == "builtin" && !text(it, "/kind").starts_with("Helm")
                };
                if !configs.is_empty() && configs.iter().all(is_built_in) {
                    for mut config in configs {
                        self.copy_paths(place, &mut config, true, |_| true)?;
                        kept.push(config.to_string());
                    }
                    continue;
                }
                let name = configs
                    .first()
                    .map_or(text(entry, ""), |it| text(it, "/kind"));
                if field == "transformers" {
                    return Err(Failure::NotJudged(format!(
                        "it needs the transformer {name}: {NOT_RUN}"
                    )));
                }
                // KSOPS decrypts Secrets.
                let may_bring = if name == "ksops" {
                    MayBring::Nobodys
                } else {
                    MayBring::Anyones
                };
                self.leave_out(
                    ObjectId::named("Generator", name),
                    &place.location,
                    NOT_RUN,
                    may_bring,
                );
            }
            json_patch::merge(content, &json!({field: kept}));
        }
        Ok(())
    }

    /// The objects that an entry holds, or its file, or the files that its folder only lists.
    fn configs(&mut self, place: &Place<'_>, entry: &str) -> Option<Vec<Value>> {
        let values =
            |file: &SourceFile| Vec::from_iter(file.objects().iter().map(|it| it.value.clone()));
        if is_inline(entry) {
            return Some(values(&SourceFile::new("", entry.into())));
        }
        let path = place.folder.join(entry).canonicalize().ok()?;
        self.check_allowed(place.folder, &path).ok()?;
        let Some((_, list)) = self.kustomization_in(&path).ok()? else {
            return Some(values(&*self.read(place.folder, &path).ok()?));
        };
        let mut configs = Vec::new();
        for file in items(&list, "/resources") {
            configs.append(&mut values(
                &*self
                    .read(&path, &path.join(text(file, "")).canonicalize().ok()?)
                    .ok()?,
            ));
        }
        (!kustomization::edits_objects(&list)).then_some(configs)
    }
}
