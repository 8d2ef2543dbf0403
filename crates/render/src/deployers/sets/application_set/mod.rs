//! Generates an ApplicationSet's Applications as Argo CD's controller does. The sources that the
//! files here name are under `applicationset/` in argoproj/argo-cd.

mod clusters;
mod generators;
mod git;
mod parameters;
mod syntax;

use std::collections::HashSet;
use std::path::PathBuf;

use fleetwarden_manifests::object::{is_true, items, set};
use fleetwarden_rules::kubernetes::kinds::APPLICATION;
use fleetwarden_rules::placeholder;
use fleetwarden_rules::upstream::pruning::ARGO_FINALIZER;
use serde_json::{Value, json};

use self::generators::Generators;
use self::syntax::Syntax;
use super::{Set, fields};
use crate::renderers::outcome::{BudgetScope, Failure, Gap, RenderRecord, Rendered};
use crate::repository::CHART_FILE;

/// Follows `GenerateApplications` in `controllers/template/template.go`. A generator that needs a live
/// system is recorded as a gap, and the others are still expanded.
pub fn expand(application_set: &Set<'_>, record: &mut RenderRecord) -> Rendered {
    let (object, spec) = (
        application_set.object,
        &application_set.object.value["spec"],
    );
    let generators = Generators {
        set: application_set,
        syntax: Syntax::of(spec),
    };
    if items(spec, "/generators").is_empty() {
        return Err(Failure::NotJudged("it has no generator".into()));
    }
    let mut drafts = Vec::new();
    for (at, generator) in items(spec, "/generators").iter().enumerate() {
        let mut template = spec["template"].clone();
        for (_, options) in fields(generator) {
            override_template(&mut template, &options["template"]);
        }
        // The patch is filled in the same run of helm as the template.
        let templates = json!([template, spec["templatePatch"]]);
        match generators.parameters(generator) {
            Ok(all) => drafts.push((templates, all)),
            Err(Failure::NotJudged(reason)) => {
                let location = object.locate(&format!("spec.generators[{at}]"));
                let gap = Gap::new(object.id(), location, &reason, BudgetScope::Empty);
                record.gaps.push(gap);
            }
            Err(failure) => return Err(failure),
        }
    }
    if record.gaps.is_empty() {
        record.used.extend(charts(application_set));
    }
    let pairs = drafts
        .iter()
        .flat_map(|(templates, all)| all.iter().map(move |parameters| (templates, parameters)));
    let renderers = &application_set.context.renderers;
    let filled = generators.syntax.fill(renderers, &Vec::from_iter(pairs))?;

    let (mut applications, mut names) = (Vec::new(), HashSet::new());
    for templates in filled {
        let application = application(application_set, &templates[0], &templates[1])?;
        for application in application_set.read("spec.template", &application.to_string())? {
            let reason = if !is_valid_name(application.text("/metadata/name")) {
                "its ApplicationSet gives it a name that Kubernetes refuses"
            } else if !names.insert(application.id()) {
                "its ApplicationSet generates this name twice, which Argo CD refuses"
            } else {
                applications.push(application);
                continue;
            };
            let location = application.locate("");
            let gap = Gap::new(application.id(), location, reason, BudgetScope::Empty);
            record.gaps.push(gap);
        }
    }
    Ok(applications)
}

/// Whether a name is a DNS name, or may be one once its placeholder is filled.
fn is_valid_name(name: &str) -> bool {
    placeholder::is_open(name) || (!name.is_empty() && parameters::normalize(name) == name)
}

/// The local charts that the template names outright. Such a chart is the set's even while the set
/// has no Application, and so is no target of its own.
fn charts(application_set: &Set<'_>) -> Vec<PathBuf> {
    let repository = application_set.context.renderers.repository;
    let spec = &application_set.object.value["spec"]["template"]["spec"];
    let sources = items(spec, "/sources").iter().chain([&spec["source"]]);
    let paths = sources.filter_map(|source| source["path"].as_str());
    let folders =
        paths.filter_map(|path| Some(repository.resolve(application_set.anchor, path)?.1));
    folders
        .filter(|folder| folder.join(CHART_FILE).is_file())
        .collect()
}

/// Makes an Application of a template and a patch that have been filled.
fn application(
    application_set: &Set<'_>,
    template: &Value,
    patch: &Value,
) -> Result<Value, Failure> {
    let mut metadata = json!({});
    for key in ["name", "labels", "annotations"] {
        json_patch::merge(&mut metadata, &json!({key: template["metadata"][key]}));
    }
    // `RenderTemplateParams` in `utils/utils.go` adds the finalizer only where there is no other.
    let mut finalizers = items(template, "/metadata/finalizers").to_vec();
    let preserves = "/spec/syncPolicy/preserveResourcesOnDeletion";
    if finalizers.is_empty() && !is_true(&application_set.object.value, preserves) {
        finalizers.push(ARGO_FINALIZER.into());
    }
    let mut application = json!({
        "apiVersion": APPLICATION.api_version(),
        "kind": APPLICATION.name,
        "metadata": metadata,
        "spec": template["spec"],
    });

    // The patch is a strategic merge, in which the finalizers are the only list that is merged.
    let patch = parameters::parse(patch.as_str().unwrap_or_default().as_bytes())
        .map_err(|cause| Failure::Broken(format!("in the result of its templatePatch, {cause}")))?;
    if patch.is_object() {
        json_patch::merge(&mut application, &patch);
    } else if !patch.is_null() {
        let cause = "the result of its templatePatch is not a mapping";
        return Err(Failure::Broken(cause.into()));
    }
    match patch.pointer("/metadata/finalizers") {
        Some(Value::Array(added)) => {
            finalizers.retain(|finalizer| !added.contains(finalizer));
            finalizers.splice(..0, added.iter().cloned());
        }
        Some(_) => finalizers.clear(),
        None => {}
    }
    let fixed = json!({
        "metadata": {
            "namespace": application_set.namespace(),
            "finalizers": (!finalizers.is_empty()).then_some(finalizers),
        },
        "spec": {"project": template["spec"]["project"]},
    });
    json_patch::merge(&mut application, &fixed);
    Ok(application)
}

/// Lays a generator's template over the set's. Only the fields that are not empty count, as in
/// `mergeGeneratorTemplate` of `generators/generator_spec_processor.go`.
fn override_template(template: &mut Value, own: &Value) {
    let empty = [json!(null), json!(""), json!(false), json!(0), json!([])];
    for (key, value) in fields(own).filter(|(_, value)| !empty.contains(value)) {
        match template.get_mut(key) {
            Some(inner) if inner.is_object() && key != "valuesObject" => {
                override_template(inner, value);
            }
            _ => set(template, key, value.clone()),
        }
    }
}
