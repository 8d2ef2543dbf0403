//! The parts of a kustomization that would run a program: plugins, and Helm charts.

use std::fs;

use fleetwarden_check::{ObjectId, SourceFile};
use serde_json::{Value, json};

use super::{Place, Stage};
use crate::render::chart::{self, Address};
use crate::render::outcome::{Failure, MayBring};
use crate::repository::kustomization::{self, is_inline};
use crate::repository::{items, text, text_or};

const NOT_RUN: &str = "it is a plugin, and nothing from the repository is run";

/// The fields of a chart's entry that only shape its output.
const HARMLESS: [&str; 6] = [
    "valuesInline",
    "valuesMerge",
    "includeCRDs",
    "skipHooks",
    "skipTests",
    "apiVersions",
];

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
                let entry = text(entry, "");
                let file = match is_inline(entry) {
                    true => Some(SourceFile::new("", entry.into())),
                    false => self.read_entry(place, entry).ok(),
                };
                let configs = file.as_deref().map_or(&[][..], SourceFile::objects);
                let is_built_in = |config: &Value| {
                    text(config, "/apiVersion") == "builtin"
                        && !text(config, "/kind").starts_with("Helm")
                };
                if !configs.is_empty() && configs.iter().all(|it| is_built_in(&it.value)) {
                    for mut config in configs.iter().map(|it| it.value.clone()) {
                        self.copy_paths(place, &mut config, true, |_| true)?;
                        kept.push(config.to_string());
                    }
                    continue;
                }
                let name = configs.first().map_or(entry, |it| it.text("/kind"));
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

    /// Puts each chart where kustomize finds it without a download.
    pub(super) fn copy_charts(
        &mut self,
        place: &Place<'_>,
        content: &mut Value,
    ) -> Result<(), Failure> {
        if !kustomization::take(content, "helmChartInflationGenerator").is_null() {
            return Err(Failure::NotJudged(
                "helmChartInflationGenerator can run any program; use helmCharts".into(),
            ));
        }
        let globals = kustomization::take(content, "helmGlobals");
        let home = place.folder.join(text_or(&globals, "/chartHome", "charts"));
        let mut kept = Vec::new();
        for entry in items(&kustomization::take(content, "helmCharts"), "") {
            let [name, version] = ["/name", "/version"].map(|it| text(entry, it));
            let vendored = [
                home.join(format!("{name}-{version}")).join(name),
                home.join(name),
            ];
            let address = || Address::new(text(entry, "/repo"), name, version);
            let folder = match vendored.iter().find_map(|it| it.canonicalize().ok()) {
                Some(folder) => self.check_allowed(place.folder, &folder).map(|()| folder),
                None => self.run.download(&address()),
            };
            match folder {
                Ok(folder) => {
                    let copy = self.name_for(&folder, None);
                    chart::copy(
                        self.run,
                        &folder,
                        &place.copy.join("charts").join(&copy),
                        self.trail,
                    )?;
                    kept.push(self.chart_entry(place, entry, &copy)?);
                }
                Err(Failure::NotJudged(reason)) => {
                    self.leave_out(
                        ObjectId::named("Chart", name),
                        &place.location,
                        &reason,
                        MayBring::ItsOwn,
                    );
                }
                Err(failure) => return Err(failure),
            }
        }
        self.has_charts |= !kept.is_empty();
        json_patch::merge(content, &json!({"helmCharts": kept}));
        Ok(())
    }

    fn chart_entry(
        &mut self,
        place: &Place<'_>,
        entry: &Value,
        copy: &str,
    ) -> Result<Value, Failure> {
        let mut copy_values = |path: &Value| -> Result<String, Failure> {
            let file = self.read_entry(place, text(path, ""))?;
            let name = self.name_for(&place.folder.join(text(path, "")), None);
            fs::write(place.copy.join(&name), file.bytes())?;
            Ok(name)
        };
        let values = entry.get("valuesFile").map(&mut copy_values).transpose()?;
        let more: Result<Vec<_>, _> = items(entry, "/additionalValuesFiles")
            .iter()
            .map(copy_values)
            .collect();
        // kustomize hands helm this name with no `--` before it.
        let release = text_or(entry, "/releaseName", "release-name");
        if release.starts_with('-') {
            return Err(Failure::Broken(format!(
                "{release} is no name for a release"
            )));
        }
        let mut kept = json!({
            "name": copy, "releaseName": release, "namespace": entry.get("namespace"),
            "valuesFile": values, "additionalValuesFiles": more?,
        });
        if let Value::Object(fields) = &mut kept {
            fields.extend(
                HARMLESS
                    .iter()
                    .filter_map(|key| Some((key.to_string(), entry.get(key)?.clone()))),
            );
        }
        Ok(kept)
    }
}
