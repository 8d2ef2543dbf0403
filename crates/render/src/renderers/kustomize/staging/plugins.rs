//! A kustomization's generators and transformers, which may be programs.

use fleetwarden_manifests::object::{items, text};
use fleetwarden_manifests::{SourceFile, is_encrypted};
use fleetwarden_rules::kubernetes::ObjectId;
use serde_json::{Value, json};

use super::{Kustomization, StagingFolder, check_syntax};
use crate::renderers::outcome::{BudgetScope, Failure};
use crate::repository::kustomization::{self, is_inline};

const NOT_RUN: &str = "it is a plugin, and nothing from the repository is run";

impl StagingFolder<'_> {
    /// Keeps the plugins that are built into kustomize, with their files copied.
    pub(super) fn inline_plugins(
        &mut self,
        place: &Kustomization<'_>,
        content: &mut Value,
    ) -> Result<(), Failure> {
        // Validators change no object.
        kustomization::take(content, "validators");
        for field in ["generators", "transformers"] {
            let mut kept = Vec::new();
            for entry in items(&kustomization::take(content, field), "") {
                let configs = self.configs(place, text(entry, ""))?;
                if !configs.is_empty() && configs.iter().all(is_built_in) {
                    for mut config in configs {
                        self.note_secrets(place, &config);
                        self.copy_paths(place, &mut config, true, |_| true)?;
                        kept.push(self.write_inline(place, &config.to_string())?);
                    }
                    continue;
                }
                let unnamed = match is_inline(place.folder, text(entry, "")) {
                    true => place.location.file.as_str(),
                    false => text(entry, ""),
                };
                let name = configs
                    .first()
                    .map_or(unnamed, |config| text(config, "/kind"));
                if field == "transformers" {
                    return Err(Failure::NotJudged(format!(
                        "it needs the transformer {name}: {NOT_RUN}"
                    )));
                }
                // KSOPS decrypts Secrets.
                let budget_scope = if name == "ksops" {
                    BudgetScope::Empty
                } else {
                    BudgetScope::AnyWorkload
                };
                self.leave_out(
                    ObjectId::named("Generator", name),
                    &place.location,
                    NOT_RUN,
                    budget_scope,
                );
            }
            json_patch::merge(content, &json!({field: kept}));
        }
        Ok(())
    }

    /// The objects that an entry holds, or its file, or the files that its folder only lists. There
    /// are none if it takes more than reading to know them.
    fn configs(&mut self, place: &Kustomization<'_>, entry: &str) -> Result<Vec<Value>, Failure> {
        if is_inline(place.folder, entry) {
            let name = format!("an entry of {}", place.location.file);
            return values(&SourceFile::new(&name, entry.into()));
        }
        let path = match place.folder.join(entry).canonicalize() {
            Err(_) if kustomization::is_remote(entry) => return Ok(Vec::new()),
            Ok(path) if path.is_dir() => path,
            _ => return values(&*self.read_entry(place, entry)?),
        };
        self.check_allowed(place.folder, &path)?;
        let Some((_, list)) = self.kustomization_in(&path)? else {
            return Ok(Vec::new());
        };
        let mut configs = Vec::new();
        for file in items(&list, "/resources") {
            let file = path.join(text(file, "")).canonicalize();
            let Some(file) = file.ok().filter(|file| file.is_file()) else {
                return Ok(Vec::new());
            };
            configs.append(&mut values(&*self.read(&path, &file)?)?);
        }
        configs.retain(|_| !kustomization::edits_objects(&list));
        Ok(configs)
    }
}

fn values(file: &SourceFile) -> Result<Vec<Value>, Failure> {
    if !is_encrypted(file.bytes()) {
        check_syntax(file)?;
    }
    Ok(file
        .objects()
        .iter()
        .map(|object| object.value.clone())
        .collect())
}

/// Whether a config is for a built-in plugin that is safe to run. A list is not: kustomize would
/// open it, and the paths in its items are not copied.
fn is_built_in(config: &Value) -> bool {
    text(config, "/apiVersion") == "builtin"
        && !text(config, "/kind").starts_with("Helm")
        && config.get("items").is_none()
}
