//! A run's updates as a case, so that `make test` holds them with no provider present.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::{env, fs};

use anyhow::{Result, ensure};
use fleetwarden_rules::{PolicyName, Timestamp};
use fleetwarden_tests::{read_case, root};
use serde_json::{Map, Value, json};

use super::history::Update;
use crate::rig::audit_log::Finding;
use crate::rig::{ControlPlane, items, text};

/// With this variable set, a run replaces its cases in `policies/`.
const RECORD: &str = "FLEETWARDEN_RECORD";

/// Every deletion in a recording begins at a case's default time, 2026-01-01.
const START: i64 = 1_767_225_600;

/// The labels and annotations that a rule reads on any kind have one of these in their key.
const MARKS: [&str; 3] = ["fleetwarden", "paused", "delete-for-move"];

/// What one policy's case keeps of a run.
pub struct Recording<'a> {
    /// The case is `policies/<policy>/cases/recorded-<name>.yaml`.
    pub name: &'a str,
    pub title: &'a str,
    pub policy: PolicyName,
    pub kinds: &'a [&'a str],
    /// The types of the conditions that the policy reads.
    pub conditions: &'a [&'a str],
    /// The other fields that it reads, as JSON pointers.
    pub fields: &'a [&'a str],
    /// The objects that it looks up.
    pub cluster: &'a [Value],
}

impl Recording<'_> {
    /// Writes the case beside the cluster's logs, and requires that it gives the run's findings.
    pub fn check(&self, plane: &ControlPlane, updates: &[Update]) -> Result<()> {
        let Self { name, policy, .. } = self;
        let path = plane.folder.join(format!("{policy}-{name}.yaml"));
        fs::write(&path, self.case(updates)?)?;
        let outcome = read_case(&path)?.run();
        let failures = outcome.failures().join("\n");
        ensure!(outcome.passed(), "{}:\n{failures}", path.display());
        println!("{:>6} steps: {}", outcome.steps.len(), path.display());
        if env::var_os(RECORD).is_some() {
            let kept = format!("policies/{policy}/cases/recorded-{name}.yaml");
            fs::copy(path, root().join(kept))?;
        }
        Ok(())
    }

    /// One step for each distinct update. Each object is defined once, under an anchor.
    fn case(&self, updates: &[Update]) -> Result<String> {
        let explained = self.policy.load("{}")?.explain();
        let rules: Vec<_> = explained.iter().map(|entry| &*entry.rule).collect();
        let (mut objects, mut steps, mut seen) = (Vec::new(), String::new(), BTreeSet::new());
        for update in updates
            .iter()
            .filter(|update| self.kinds.contains(&update.kind()))
        {
            let (old, new) = (self.cut(&update.old), self.cut(&update.new));
            let mut request = request(update, &rules);
            let shape = json!([unnamed(&old), unnamed(&new), request]).to_string();
            if !self.is_judged(&old, &new) || !seen.insert(shape) {
                continue;
            }
            if let Some(since) = update.deleting_since() {
                let age = update.time()?.unix() - since.unix();
                let now = Timestamp::from_unix(START + age.max(0));
                request.insert("now".into(), now.to_string().into());
            }
            let [old, new] = [old, new].map(|object| index_in(&mut objects, object));
            writeln!(steps, "  - old: *v{old}\n    update: *v{new}")?;
            for (key, value) in &request {
                writeln!(steps, "    {key}: {}", flow(value))?;
            }
        }
        let Self {
            name,
            title,
            policy,
            ..
        } = self;
        ensure!(!steps.is_empty(), "{name} has no update for {policy}");
        let mut case =
            format!("# `{RECORD}=1 make conformance` writes this file. Do not edit it.\n");
        writeln!(
            case,
            "title: {}\npolicy: {policy}\ntags: [recorded]\ndefine:",
            json!(title)
        )?;
        for (index, object) in objects.iter().enumerate() {
            writeln!(case, "  - &v{index} {}", flow(object))?;
        }
        if !self.cluster.is_empty() {
            writeln!(case, "cluster: {}", flow(&json!(self.cluster)))?;
        }
        Ok(case + "steps:\n" + &steps)
    }

    /// Whether the update changes something that the policy reads.
    fn is_judged(&self, old: &Value, new: &Value) -> bool {
        if self.policy == PolicyName::FinalizerGuard {
            let kept = items(&new["metadata"]["finalizers"]);
            items(&old["metadata"]["finalizers"])
                .iter()
                .any(|finalizer| !kept.contains(finalizer))
        } else {
            old["status"] != new["status"] || old["spec"] != new["spec"]
        }
    }

    /// The part of an object that the policy reads.
    fn cut(&self, object: &Value) -> Value {
        let metadata = &object["metadata"];
        let mut cut = pick(object, &["apiVersion", "kind"]);
        cut["metadata"] = pick(metadata, &["name", "namespace"]);
        if self.policy == PolicyName::FinalizerGuard {
            cut["metadata"]["finalizers"] = items(&metadata["finalizers"]).into();
        }
        if metadata["deletionTimestamp"].is_string() {
            cut["metadata"]["deletionTimestamp"] = Timestamp::from_unix(START).to_string().into();
        }
        for map in ["labels", "annotations"] {
            for (key, value) in metadata[map].as_object().into_iter().flatten() {
                if MARKS.iter().any(|mark| key.contains(mark)) {
                    cut["metadata"][map][key] = value.clone();
                }
            }
        }
        let conditions: Vec<_> = items(&object["status"]["conditions"])
            .iter()
            .filter(|condition| self.conditions.contains(&text(&condition["type"])))
            .map(|condition| pick(condition, &["type", "status", "reason"]))
            .collect();
        if !conditions.is_empty() {
            cut["status"]["conditions"] = conditions.into();
        }
        for pointer in self.fields {
            if let Some(value) = object.pointer(pointer) {
                let keys = pointer.split('/').skip(1);
                *keys.fold(&mut cut, |parent, key| &mut parent[key]) = value.clone();
            }
        }
        cut
    }
}

/// The keys of a step that say who wrote, and what these `rules` found.
fn request(update: &Update, rules: &[&str]) -> Map<String, Value> {
    let event = &update.event;
    let user = event.impersonated_user.as_ref().unwrap_or(&event.user);
    let expected = event.findings().into_iter().filter_map(|(finding, _)| {
        let (rule, level) = match finding {
            Finding::Denied { rule } => (rule, "deny"),
            Finding::Warned { rule } => (rule, "warn"),
            Finding::Unjudged { .. } => return None,
        };
        rules
            .contains(&rule.as_str())
            .then(|| json!({"rule": rule, "level": level}))
    });
    let entries = [
        ("user", json!(user.username)),
        ("subResource", json!(event.object_ref.subresource)),
        (
            "fieldManager",
            json!(event.parameter("fieldManager").unwrap_or_default()),
        ),
        ("expect", expected.collect()),
    ];
    let given = entries
        .into_iter()
        .filter(|(_, value)| *value != "" && *value != json!([]));
    given.map(|(key, value)| (key.to_owned(), value)).collect()
}

fn pick(object: &Value, keys: &[&str]) -> Value {
    keys.iter()
        .filter_map(|&key| Some((key, object.get(key)?.clone())))
        .collect()
}

fn unnamed(object: &Value) -> Value {
    let mut object = object.clone();
    object["metadata"]["name"].take();
    object
}

/// The place of `object` in `objects`, to which it is added if it is new.
fn index_in(objects: &mut Vec<Value>, object: Value) -> usize {
    objects
        .iter()
        .position(|known| *known == object)
        .unwrap_or_else(|| {
            objects.push(object);
            objects.len() - 1
        })
}

/// A value as YAML on one line. A string has quotes unless it is plainly a name.
fn flow(value: &Value) -> String {
    match value {
        Value::Array(items) => format!("[{}]", Vec::from_iter(items.iter().map(flow)).join(", ")),
        Value::Object(fields) => {
            let entries = fields
                .iter()
                .map(|(key, value)| format!("{key}: {}", flow(value)));
            format!("{{{}}}", Vec::from_iter(entries).join(", "))
        }
        Value::String(word) if is_name(word) => word.clone(),
        other => other.to_string(),
    }
}

fn is_name(word: &str) -> bool {
    word.starts_with(|first: char| first.is_ascii_alphabetic())
        && word
            .chars()
            .all(|letter| letter.is_ascii_alphanumeric() || "-./".contains(letter))
        && !["true", "false", "null"].contains(&word.to_lowercase().as_str())
}
