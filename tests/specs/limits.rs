//! Each row that cites a machine-readable spec gives that spec's verdict, on both sides of its limit.

use std::collections::BTreeSet;

use anyhow::{Context, Result, ensure};
use fleetwarden_rules::{CloudKind, Configured, NamePattern};
use serde_json::json;

use crate::spec::{Packages, Spec};
use crate::{findings, name_pattern};

/// The policy refuses any name that is longer.
const LONGEST_NAME: usize = 1024;

#[test]
#[ignore = "needs the clouds' specs, and runs under `make conformance`"]
fn each_row_agrees_with_the_specs_that_it_cites() -> Result<()> {
    let (mut packages, policy) = (Packages::find()?, name_pattern());
    let mut kinds = NamePattern::cloud_kinds();
    kinds.dedup_by_key(|kind| kind.resource_type);
    let (mut rows, mut names, mut faults) = (0, 0, Vec::new());
    for kind in kinds {
        let mut specs = Vec::new();
        for source in kind.sources {
            let spec = packages.spec(kind.resource_type, *source);
            specs.extend(spec.with_context(|| format!("{}: {source}", kind.resource_type))?);
        }
        if specs.is_empty() {
            continue;
        }
        let spec_accepts = |name: &str| specs.iter().any(|spec| spec.accepts(name));
        let by_length = Vec::from_iter(lengths(&specs).into_iter().map(|count| "a".repeat(count)));
        let by_character = with_each_character();
        names += by_length.len() + by_character.len();
        rows += 1;

        let differs = |name: &&String| accepts(&policy, &kind, name) != spec_accepts(name);
        let mut wrong = Vec::from_iter(by_length.iter().filter(differs));
        let wrong_characters = Vec::from_iter(by_character.iter().filter(differs));
        // Where a spec allows nearly every character, the row limits only the length.
        let limits_characters = !accepts(&policy, &kind, "aaaa^aaaa");
        let counts = |name: &&String| limits_characters || spec_accepts(name);
        wrong.extend(wrong_characters.into_iter().filter(counts));
        if !wrong.is_empty() {
            faults.push(format!("{} differs on {wrong:?}", kind.resource_type));
        }
    }
    eprintln!("{rows} rows, {names} names");
    ensure!(faults.is_empty(), "{}", faults.join("\n"));
    ensure!(rows >= 250, "only {rows} rows cite a spec");
    Ok(())
}

/// The lengths on both sides of each point at which a spec's verdict changes, and the extremes.
fn lengths(specs: &[Spec]) -> BTreeSet<usize> {
    let mut lengths = BTreeSet::from([1, LONGEST_NAME]);
    let longest = "a".repeat(LONGEST_NAME);
    for spec in specs {
        let accepts = |length: &usize| spec.accepts(&longest[..*length]);
        let all = Vec::from_iter(1..=LONGEST_NAME);
        let Some(shortest) = (1..=LONGEST_NAME).find(accepts) else {
            continue;
        };
        let most = shortest - 1 + all[shortest - 1..].partition_point(accepts);
        lengths.extend([shortest - 1, shortest, most, most + 1]);
    }
    lengths.retain(|length| (1..=LONGEST_NAME).contains(length));
    lengths
}

/// Names with each punctuation mark, and a letter or digit of each range, first, inside and last.
fn with_each_character() -> Vec<String> {
    let marks = (' '..='~').filter(|character| !character.is_alphanumeric());
    let place = |character| {
        [
            format!("{character}aaaaaaaa"),
            format!("aaaa{character}aaaa"),
            format!("aaaaaaaa{character}"),
        ]
    };
    marks.chain("zAZ09".chars()).flat_map(place).collect()
}

fn accepts(policy: &Configured, kind: &CloudKind, name: &str) -> bool {
    let api_version = format!("{}/v1", kind.groups[0]);
    let mut object =
        json!({"apiVersion": api_version, "kind": kind.name, "metadata": {"name": "example"}});
    let place = match kind.field.strip_prefix("spec.") {
        Some(path) => (path.split('.')).fold(&mut object["spec"], |parent, key| &mut parent[key]),
        None => &mut object["metadata"]["annotations"]["crossplane.io/external-name"],
    };
    *place = name.into();
    let findings = findings(policy, &object.to_string());
    findings.iter().all(|finding| finding.rule != kind.rule)
}
