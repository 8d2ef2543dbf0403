//! catalog.json: all that the chart's templates know of the policies, and of Kubernetes' kinds.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result};
use fleetwarden_rules::kubernetes::kinds::{PLURAL_ENDINGS, group_and_version, plural};
use fleetwarden_rules::{Operation, PolicyName, Watch};
use regex_lite::Regex;
use serde::Serialize;
use serde_json::{Map, Value, json};

use crate::generate::NOTICE;
use crate::repo::PolicyFolder;

/// The annotations that Kubewarden copies into its reports.
const REPORTED: [&str; 2] = [
    "io.kubewarden.policy.category",
    "io.kubewarden.policy.severity",
];

/// Kubernetes' own API groups.
const BUILT_IN_GROUPS: &str = "^([a-z]*|.+[.]k8s[.]io)$";

/// The kinds of subresources and of review calls. No glob matches them, since they are never
/// stored.
const UNSTORED_KINDS: &str = "^(Scale|Eviction|Binding|TokenRequest|(Pod|Node|Service)[A-Za-z]+Options|(Token|[A-Za-z]*Subject[A-Za-z]*)Review)$";

/// One rule of a webhook.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Rule {
    group: &'static str,
    version: &'static str,
    resource: String,
    operations: BTreeSet<Operation>,
    only_warns: bool,
}

pub fn of(policies: &[PolicyFolder]) -> Result<Value> {
    let built_in = Regex::new(BUILT_IN_GROUPS)?;
    let mut entries = Map::new();
    for policy in policies {
        let entry =
            entry(policy, &built_in).with_context(|| format!("policies/{}", policy.name))?;
        entries.insert(policy.name.clone(), entry);
    }
    Ok(json!({
        "$comment": NOTICE,
        "builtInGroups": BUILT_IN_GROUPS,
        "unstoredKinds": UNSTORED_KINDS,
        "pluralEndings": PLURAL_ENDINGS,
        "policies": entries,
    }))
}

fn entry(policy: &PolicyFolder, built_in: &Regex) -> Result<Value> {
    let (name, metadata) = (policy.name.parse::<PolicyName>()?, policy.metadata()?);
    let registration = name.registration();
    let explained = [name.load("{}")?.explain(), PolicyName::explain_common()].concat();
    let annotations: BTreeMap<_, _> = (metadata.annotations.iter())
        .filter(|(key, _)| REPORTED.contains(&key.as_str()))
        .collect();
    let lookups = metadata.context_aware_resources.iter().map(|lookup| {
        let (group, _) = group_and_version(&lookup.api_version);
        json!({"apiVersion": lookup.api_version, "kind": lookup.kind, "group": group, "resource": plural(&lookup.kind)})
    });
    let creations = (registration.watches.iter())
        .filter(|watch| metadata.background_audit && watch.operation == Operation::Create);
    let audits = creations.map(|watch| {
        json!({
            "group": watch.kind.group,
            "kind": watch.kind.name,
            "resource": watch.resource(),
            "versions": Vec::from_iter(versions(watch)),
            "isBuiltIn": built_in.is_match(watch.kind.group),
        })
    });
    let optional_kinds = registration.optional_kinds.iter().map(|kinds| {
        let (setting, entry) = kinds.turned_off_by;
        json!({"unless": [format!("{setting}={entry}")], "groups": kinds.groups})
    });
    Ok(json!({
        "version": metadata.version()?,
        "raw": metadata.is_raw(),
        "backgroundAudit": metadata.background_audit,
        "annotations": annotations,
        "isForMarks": registration.guard.is_some(),
        "lists": !registration.lists.is_empty(),
        "lookups": Vec::from_iter(lookups),
        "rules": rules(&registration.watches, built_in),
        "audits": Vec::from_iter(audits),
        "optionalKinds": Vec::from_iter(optional_kinds),
        "isPresetKind": is_preset_kind(&registration.watches),
        "ruleIds": Vec::from_iter(explained.into_iter().map(|explanation| explanation.rule)),
        "ruleIdPaths": registration.rule_id_paths,
        "kindSettings": registration.kind_settings,
        "knownKeys": registration.known_keys,
    }))
}

fn versions(watch: &Watch) -> impl Iterator<Item = &'static str> {
    (watch.api_versions.iter()).map(|api_version| group_and_version(api_version).1)
}

/// The webhook rules for `watches`. A rule for a built-in kind names its version, since that kind
/// is always served and is converted. Any other rule has the version `*`, because the audit scanner
/// skips a policy that names a version which is not served.
fn rules(watches: &[Watch], built_in: &Regex) -> Vec<Rule> {
    let mut rules = BTreeMap::new();
    for watch in watches {
        let group = watch.kind.group;
        for version in versions(watch) {
            let version = if built_in.is_match(group) {
                version
            } else {
                "*"
            };
            let rule = rules
                .entry((group, watch.resource(), version))
                .or_insert(Rule {
                    group,
                    version,
                    resource: watch.resource(),
                    operations: BTreeSet::new(),
                    only_warns: false,
                });
            rule.operations.insert(watch.operation);
            rule.only_warns |= watch.only_warns;
        }
    }
    rules.into_values().collect()
}

/// CEL that holds for a write to a resource that the presets watch.
fn is_preset_kind(watches: &[Watch]) -> String {
    let resource = |watch: &Watch| format!("{}/{}", watch.kind.group, plural(watch.kind.name));
    let resources = json!(BTreeSet::from_iter(watches.iter().map(resource)));
    format!(
        "request.resource.group + '/' + request.resource.resource in {resources} || \
         request.resource.group + '/*' in {resources}"
    )
}
