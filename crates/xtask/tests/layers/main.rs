//! Data flows one way, between the crates and between the folders of each.

#![cfg(test)]

mod imports;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use fleetwarden_rules::PolicyName;
use imports::{Crate, ItemPath};

/// The crates of the product. Each may use those before it.
const CRATES: [&str; 9] = [
    "rules",
    "guest",
    "manifests",
    "adapter",
    "check",
    "render",
    "diagnose",
    "playground",
    "cli",
];

/// The folders of the rules crate. Each may use those before it.
const FOLDERS: [&str; 7] = [
    "value",
    "kubernetes",
    "upstream",
    "admission",
    "policy",
    "conditions",
    "policies",
];

fn read(name: &str) -> Crate {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    Crate::read(&match name {
        "rules" => root.join("src"),
        _ => root.join("crates").join(name).join("src"),
    })
}

/// Fails with each reference of these crates that `is_forbidden` picks.
#[track_caller]
fn forbid(crates: &[&str], is_forbidden: impl Fn(&ItemPath, &ItemPath) -> bool) {
    let mut found = BTreeSet::new();
    for name in crates {
        for (from, to) in read(name).references() {
            if is_forbidden(from, &to) {
                found.insert(format!(
                    "{name}: {} uses {}",
                    from.join("::"),
                    to.join("::")
                ));
            }
        }
    }
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn a_crate_uses_only_those_before_it() {
    for (index, name) in CRATES.iter().enumerate() {
        forbid(&[name], |_, to| {
            let used = to[0].strip_prefix("fleetwarden_");
            used.is_some_and(|used| !CRATES[..index].contains(&used))
        });
    }
}

#[test]
fn a_folder_of_the_rules_uses_only_those_before_it() {
    let layer = |path: &ItemPath| {
        let folder = path.get(1).filter(|_| path[0] == "crate")?;
        FOLDERS.iter().position(|known| known == folder)
    };
    forbid(&["rules"], |from, to| {
        from.len() > 1 && layer(from) < layer(to)
    });
}

#[test]
fn no_policy_uses_another() {
    let policy = |path: &ItemPath| {
        let folder = path.get(2).filter(|_| path[1] == "policies")?;
        let mut policies = PolicyName::ALL.iter();
        policies.position(|policy| policy.as_str().replace('-', "_") == *folder)
    };
    forbid(&["rules"], |from, to| {
        (policy(from).zip(policy(to))).is_some_and(|(user, used)| user != used)
    });
}

#[test]
fn the_crates_of_the_playground_do_no_io_and_read_no_clock() {
    let crates = ["rules", "manifests", "adapter", "check", "diagnose"];
    let forbidden = ["fs", "TcpStream", "process", "env", "Instant", "SystemTime"];
    forbid(&crates, |_, to| {
        to[0] == "std" && to.iter().any(|segment| forbidden.contains(&&**segment))
    });
}

#[test]
fn what_runs_the_policies_names_none_of_them_and_no_rule() {
    let crates = ["manifests", "adapter", "check", "render", "cli"];
    let types = Vec::from_iter(PolicyName::ALL.iter().map(|policy| format!("{policy:?}")));
    forbid(&crates, |_, to| {
        to[0] == "fleetwarden_rules" && to.iter().any(|segment| types.contains(segment))
    });

    let policies = PolicyName::ALL.iter().map(|policy| policy.as_str());
    let rules = (PolicyName::ALL.iter()).flat_map(|policy| policy.load("{}").unwrap().explain());
    // An id of one word, such as `protected`, is also a word for other things.
    let ids = rules
        .map(|explanation| explanation.rule)
        .filter(|id| id.contains('-'));
    let names: BTreeSet<String> = policies.map(String::from).chain(ids).collect();
    for name in crates {
        for (module, text) in read(name).strings() {
            assert!(!names.contains(text), "{name}: {module:?} names {text}");
        }
    }
}

#[test]
fn no_two_folders_use_each_other() {
    let mut circles = Vec::new();
    for name in CRATES {
        let source = read(name);
        let siblings = uses_between_siblings(&source);
        let folders = Vec::from_iter(siblings.keys().filter(|module| source.is_folder(module)));
        for (index, first) in folders.iter().enumerate() {
            for second in &folders[..index] {
                if leads_to(&siblings, first, second) && leads_to(&siblings, second, first) {
                    circles.push(format!(
                        "{name}: {} and {}",
                        first.join("::"),
                        second.join("::")
                    ));
                }
            }
        }
    }
    assert!(circles.is_empty(), "{circles:#?}");
}

type Graph = BTreeMap<ItemPath, BTreeSet<ItemPath>>;

/// For each module, the modules with the same parent that it or any module inside it uses.
fn uses_between_siblings(source: &Crate) -> Graph {
    let mut graph = Graph::new();
    for (from, to) in source.references().filter(|(_, to)| to[0] == "crate") {
        let mut pairs = from.iter().zip(&to);
        if let Some(fork) = pairs.position(|(own, other)| own != other) {
            let used = graph.entry(from[..=fork].to_vec()).or_default();
            used.insert(to[..=fork].to_vec());
        }
    }
    graph
}

/// Whether `from` uses `to`, by itself or through other modules.
fn leads_to(graph: &Graph, from: &ItemPath, to: &ItemPath) -> bool {
    let (mut reached, mut pending) = (BTreeSet::new(), vec![from]);
    while let Some(module) = pending.pop() {
        let used = graph.get(module).into_iter().flatten();
        pending.extend(used.filter(|used| reached.insert(*used)));
    }
    reached.contains(to)
}
