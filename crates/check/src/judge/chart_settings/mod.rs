//! `invalid-settings`: the objects that would install the policies with settings that a module
//! refuses.

use std::cell::LazyCell;
use std::collections::HashMap;

use fleetwarden_manifests::object::{items, mentions, text, text_or};
use fleetwarden_manifests::{Manifest, Reason, Remote, Role};
use fleetwarden_rules::kubernetes::kinds::{APPLICATION, CLUSTER_ADMISSION_POLICY, HELM_RELEASE};
use fleetwarden_rules::{Action, Explanation, Level, PolicyName};
use serde_json::{Value, json};

use crate::{Config, Report, ReportedFinding};

/// The name that findings use in place of a policy's, since no module has this rule.
const POLICY: &str = "chart";
const RULE: &str = "invalid-settings";
const FIX: &str = "Correct it, since one bad setting stops policy-server from starting.";

/// The chart's name.
const CHART: &str = "fleetwarden";

/// The keys by which an Application's source gives Helm values that are not in the Application.
const FURTHER_VALUES: [&str; 3] = ["valueFiles", "parameters", "fileParameters"];

/// The objects by their cluster, and then their kind, namespace and name, as Flux refers to them.
type Index<'m> = HashMap<(Option<&'m Remote>, [&'m str; 3]), &'m Manifest>;

/// The settings that one object installs, and what a module would say of them.
struct Installation {
    /// The field that holds the settings, or the bad one among them.
    field: String,
    refusal: Option<String>,
    /// Whether values that the input does not show may change the settings.
    is_partial: bool,
}

/// The name that stands for the rule's policy, and the rule's entry in the manual.
pub fn explain_chart_settings() -> (&'static str, Explanation) {
    let mut entry = Explanation::new(RULE, Action::Deny);
    entry.what = "A HelmRelease, an Application or a rendered policy gives these policies a setting that a module refuses.".into();
    entry.why =
        "One bad setting stops policy-server from starting, and Helm cannot see every such fault."
            .into();
    entry.example = "A rule of your own has `pattern: \"(\"`.".into();
    entry.fix = "Correct the setting that the finding names.".into();
    (POLICY, entry)
}

pub(super) fn judge(manifests: &[&Manifest], report: &mut Report) {
    let index = LazyCell::new(|| index_of(manifests));
    for manifest in manifests {
        let installations = if manifest.id.is(&CLUSTER_ADMISSION_POLICY) {
            Vec::from_iter(of_policy(&parsed(manifest)))
        } else if manifest.id.is(&HELM_RELEASE) {
            Vec::from_iter(of_helm_release(manifest, &index))
        } else if manifest.id.is(&APPLICATION) {
            of_application(&parsed(manifest))
        } else {
            continue;
        };
        for installation in installations {
            report.judged_any = true;
            let Some(refusal) = installation.refusal else {
                continue;
            };
            if installation.is_partial || manifest.partial || manifest.role == Role::Unsettled {
                let reason =
                    format!("values that the input does not show may mend this: {refusal}");
                (report.unjudged).push(manifest.unjudged(Reason::Other(reason)));
                continue;
            }
            report.findings.push(ReportedFinding::outside_modules(
                (POLICY, RULE),
                Level::Deny,
                format!("The policies cannot be installed: {refusal}."),
                FIX.to_owned(),
                manifest.id.clone(),
                manifest.written.locate(&installation.field),
            ));
            (report.rules).insert((POLICY, RULE.to_owned()), explain_chart_settings().1);
        }
    }
}

fn index_of<'m>(manifests: &[&'m Manifest]) -> Index<'m> {
    let entries = manifests.iter().map(|&manifest| {
        let id = &manifest.id;
        let reference = [&*id.kind, &*id.namespace, &*id.name];
        ((manifest.cluster.as_deref(), reference), manifest)
    });
    entries.collect()
}

fn of_policy(object: &Value) -> Option<Installation> {
    let module = text(object, "/spec/module");
    // Another project's module may have the same name as one of ours.
    let is_ours =
        module.contains(CHART) || object["metadata"]["labels"]["app.kubernetes.io/name"] == CHART;
    let policy: PolicyName = is_ours.then(|| artifact_name(module))?.parse().ok()?;
    let settings = match &object["spec"]["settings"] {
        Value::Null => &json!({}),
        settings => settings,
    };
    let error = policy.load(&settings.to_string()).err();
    let path = error.as_ref().map_or("", |error| error.path());
    Some(Installation {
        field: format!("spec.settings.{path}").trim_end_matches('.').into(),
        refusal: error.map(|error| format!("invalid settings for {policy}: {error}")),
        is_partial: mentions(settings, "${"),
    })
}

/// Flux lays the entries of `valuesFrom` over each other in order, and `values` over them all.
fn of_helm_release(manifest: &Manifest, index: &Index<'_>) -> Option<Installation> {
    let release = parsed(manifest);
    let find = |reference: &Value| {
        let namespace = text_or(reference, "/namespace", &manifest.id.namespace);
        let key = [
            text(reference, "/kind"),
            namespace,
            text(reference, "/name"),
        ];
        let found = index.get(&(manifest.cluster.as_deref(), key));
        found.map(|other| parsed(other))
    };
    let source = release.pointer("/spec/chartRef").and_then(find);
    let chart = match &source {
        Some(source) => text_or(source, "/spec/chart", text(source, "/spec/url")),
        None => text_or(
            &release,
            "/spec/chart/spec/chart",
            text(&release, "/spec/chartRef/name"),
        ),
    };
    let repository = &release["spec"]["chart"]["spec"]["sourceRef"];
    let is_from_git = text(repository, "/kind") == "GitRepository"
        && match find(repository) {
            Some(repository) => is_in_our_repository(text(&repository, "/spec/url"), chart),
            None => is_in_our_repository(text(repository, "/name"), chart),
        };
    if artifact_name(chart) != CHART && !is_from_git {
        return None;
    }

    let (mut values, mut is_partial) = (json!({}), false);
    for reference in items(&release, "/spec/valuesFrom") {
        let is_whole_file =
            text(reference, "/kind") == "ConfigMap" && text(reference, "/targetPath").is_empty();
        let key = text_or(reference, "/valuesKey", "values.yaml");
        let holder = find(reference).filter(|_| is_whole_file);
        match holder.and_then(|holder| values_in(holder["data"][key].as_str()?)) {
            Some(layer) => overlay(&mut values, &layer),
            None => is_partial = true,
        }
    }
    overlay(&mut values, &release["spec"]["values"]);
    Some(of_values(&values, "spec.values".into(), is_partial))
}

fn of_application(application: &Value) -> Vec<Installation> {
    let only = (application.pointer("/spec/source")).map(|source| ("spec.source".into(), source));
    let several = items(application, "/spec/sources").iter().enumerate();
    let mut sources =
        Vec::from_iter(several.map(|(index, source)| (format!("spec.sources[{index}]"), source)));
    // Argo CD ignores `source` where there are `sources`.
    if sources.is_empty() {
        sources.extend(only);
    }
    let installations = sources.into_iter().filter_map(|(field, source)| {
        let registry = Some(text(source, "/repoURL")).filter(|url| url.starts_with("oci://"));
        if artifact_name(text_or(source, "/chart", registry.unwrap_or_default())) != CHART
            && !is_in_our_repository(text(source, "/repoURL"), text(source, "/path"))
        {
            return None;
        }
        let helm = &source["helm"];
        let (key, values) = match &helm["valuesObject"] {
            Value::Null => ("values", values_in(text(helm, "/values"))?),
            values => ("valuesObject", values.clone()),
        };
        let is_partial =
            (FURTHER_VALUES.iter()).any(|key| !items(helm, &format!("/{key}")).is_empty());
        let field = format!("{field}.helm.{key}");
        Some(of_values(&values, field, is_partial))
    });
    installations.collect()
}

fn of_values(values: &Value, field: String, is_partial: bool) -> Installation {
    let error = Config::read(values.to_string().as_bytes()).err();
    Installation {
        field,
        refusal: error.map(|error| error.cause),
        is_partial: is_partial || mentions(values, "${"),
    }
}

/// Merges values as Flux does. A key without a value stays, since a module may refuse it.
fn overlay(values: &mut Value, layer: &Value) {
    let (Value::Object(values), Value::Object(layer)) = (values, layer) else {
        return;
    };
    for (key, value) in layer {
        match values.get_mut(key) {
            Some(below) if below.is_object() && value.is_object() => overlay(below, value),
            _ => drop(values.insert(key.clone(), value.clone())),
        }
    }
}

/// Whether a path is that of the chart in a copy of this project's Git repository.
fn is_in_our_repository(url: &str, path: &str) -> bool {
    artifact_name(url).trim_end_matches(".git") == CHART
        && path.trim_start_matches("./").trim_matches('/') == "chart"
}

/// The last part of a chart's or a module's address, without its tag or digest.
fn artifact_name(address: &str) -> &str {
    let last = address.trim_end_matches('/').rsplit('/').next();
    (last.unwrap_or_default().split([':', '@']).next()).unwrap_or_default()
}

fn values_in(yaml: &str) -> Option<Value> {
    fleetwarden_manifests::from_yaml(yaml.as_bytes()).ok()
}

fn parsed(manifest: &Manifest) -> Value {
    serde_json::from_str(&manifest.json).unwrap_or_default()
}

#[cfg(test)]
mod tests;
