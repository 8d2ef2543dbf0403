//! A kustomization's `helmCharts`. They are rendered beforehand, as any other release is: kustomize
//! would run helm with arguments that the repository chooses.

use std::fs;

use fleetwarden_manifests::object::{is_true, items, text, text_or};
use fleetwarden_rules::kubernetes::ObjectId;
use serde_json::{Value, json};

use super::{Kustomization, StagingFolder};
use crate::renderers::helm::Release;
use crate::renderers::outcome::{BudgetScope, Failure, Rendered};
use crate::repository::kustomization;

impl StagingFolder<'_> {
    /// Makes a resource of each object of each chart.
    pub(super) fn inflate_charts(
        &mut self,
        place: &Kustomization<'_>,
        content: &mut Value,
    ) -> Result<(), Failure> {
        if !kustomization::take(content, "helmChartInflationGenerator").is_null() {
            return Err(Failure::NotJudged(
                "helmChartInflationGenerator can run any program; use helmCharts".into(),
            ));
        }
        let globals = kustomization::take(content, "helmGlobals");
        let charts = kustomization::take(content, "helmCharts");
        let mut resources = items(content, "/resources").to_vec();
        for entry in items(&charts, "") {
            let namespace = text_or(
                entry,
                "/namespace",
                text_or(content, "/namespace", "default"),
            );
            let objects = match self.inflate(place, entry, &globals, namespace) {
                Err(Failure::NotJudged(reason)) => {
                    let chart = ObjectId::named("Chart", text(entry, "/name"));
                    self.leave_out(chart, &place.location, &reason, BudgetScope::OwnWorkloads);
                    continue;
                }
                // The chart's input is only a part of the kustomization's.
                Err(Failure::NeedsRenderer(_)) => {
                    return Err(Failure::NotJudged("only helm can tell".into()));
                }
                objects => objects?,
            };
            for object in objects {
                let name = self.name_for(
                    &place.folder.join(text(entry, "/name")),
                    object.origin().cloned(),
                );
                fs::write(place.copy.join(&name), object.value.to_string())?;
                resources.push(name.into());
            }
        }
        if !items(&charts, "").is_empty() {
            json_patch::merge(content, &json!({"resources": resources}));
        }
        Ok(())
    }

    fn inflate(
        &mut self,
        place: &Kustomization<'_>,
        entry: &Value,
        globals: &Value,
        namespace: &str,
    ) -> Rendered {
        let [name, version] = ["/name", "/version"].map(|pointer| text(entry, pointer));
        let home = place.folder.join(text_or(globals, "/chartHome", "charts"));
        let vendored = [
            home.join(format!("{name}-{version}")).join(name),
            home.join(name),
        ];
        let folder = match vendored.iter().find_map(|path| path.canonicalize().ok()) {
            Some(folder) => self.check_allowed(place.folder, &folder).map(|()| folder)?,
            None => self
                .renderers
                .download(text(entry, "/repo"), name, version)?,
        };
        self.record.used.push(folder.clone());
        let mut release = Release::new(namespace, place.location.clone());
        release.name = Some(text_or(entry, "/releaseName", "release-name").to_owned());
        release.add_capabilities(entry);
        release
            .flags
            .extend(is_true(entry, "/skipHooks").then(|| "--no-hooks".into()));
        let mut add_file = |release: &mut Release, path: &Value| match text(path, "") {
            path if kustomization::is_remote(path) => {
                Err(Failure::NotJudged("its values are remote".into()))
            }
            path => release.add_values(
                self.renderers,
                place.folder,
                &place.folder.join(path),
                self.record,
            ),
        };
        if let Some(path) = entry
            .get("valuesFile")
            .filter(|_| text(entry, "/valuesMerge") != "replace")
        {
            add_file(&mut release, path)?;
        }
        let at = if text(entry, "/valuesMerge") == "merge" {
            0
        } else {
            release.values.len()
        };
        release.values.splice(
            at..at,
            entry
                .get("valuesInline")
                .map(|values| values.to_string().into()),
        );
        items(entry, "/additionalValuesFiles")
            .iter()
            .try_for_each(|path| add_file(&mut release, path))?;
        release.render(self.renderers, &folder, self.record)
    }
}
