//! The parts of deployers that give values to what they render, so that a finding can point there.

use std::sync::Arc;

use fleetwarden_manifests::object::{items, text, text_or};
use fleetwarden_manifests::{Located, Setter, SourceValue};
use serde_json::Value;

use super::flux::FluxObject;
use super::substitution;

impl FluxObject<'_> {
    /// What gives a Kustomization's placeholders their values.
    pub(super) fn variable_setters(&self) -> Arc<[Setter]> {
        if !substitution::is_enabled(&self.object.value) {
            return Arc::new([]);
        }
        let references = items(&self.object.value, "/spec/postBuild/substituteFrom").iter();
        let referred = references.filter_map(|reference| self.config_map_data(reference));
        let all = referred.chain(self.object.source().at("/spec/postBuild/substitute"));
        all.map(|variables| Setter::Variables(variables, self.context.vars.clone()))
            .collect()
    }

    /// What gives a HelmRelease's chart its values.
    pub(super) fn values_setters(&self) -> impl Iterator<Item = Setter> {
        let references = items(&self.object.value, "/spec/valuesFrom").iter();
        let whole = references.filter(|reference| text(reference, "/targetPath").is_empty());
        let referred = whole.filter_map(|reference| {
            let key = text_or(reference, "/valuesKey", "values.yaml");
            self.config_map_data(reference)?.at(&format!("/{key}"))
        });
        (referred.chain(self.object.source().at("/spec/values"))).map(Setter::Values)
    }

    /// The `data` of a ConfigMap, if a file has it just as the deployer gets it.
    fn config_map_data(&self, reference: &Value) -> Option<SourceValue> {
        let found = self.find(reference);
        let found = found.filter(|found| text(found, "/kind") == "ConfigMap")?;
        let written =
            (self.context.definitions).written(&self.reference(reference), self.anchor)?;
        (written.value["data"] == found["data"]).then(|| written.source().at("/data"))?
    }
}

/// What the Application's source that has these Helm `options` holds of values.
pub fn of_application(application: &Located, options: &Value) -> Vec<Setter> {
    let (written, spec) = (application.source(), &application.value["spec"]);
    let mut several = items(spec, "/sources").iter();
    let source = match several.position(|source| source["helm"] == *options) {
        Some(index) => written.items("/spec/sources").into_iter().nth(index),
        None => written.at("/spec/source"),
    };
    let Some(helm) = source.and_then(|source| source.at("/helm")) else {
        return Vec::new();
    };
    let inline = helm.at("/valuesObject").or_else(|| helm.at("/values"));
    let parameters = helm.items("/parameters").into_iter().map(Setter::Parameter);
    (inline.map(Setter::Values).into_iter().chain(parameters)).collect()
}
