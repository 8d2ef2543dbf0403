use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed, TestRunner};
use serde_json::json;

use super::*;

/// One change to a seed.
#[derive(Clone, Debug)]
enum Mutation {
    /// Replaces a value at any depth, which keeps the JSON well-formed and so reaches the rules.
    Value(Index, Value),
    Bytes(Index, Vec<u8>),
    Cut(Index),
}

fn edits() -> impl Strategy<Value = Mutation> {
    let odd_values = vec![
        json!(null),
        json!(true),
        json!(-1),
        json!(0),
        json!(i64::MAX),
        json!(i64::MIN),
        json!(1.5),
        json!(""),
        json!("*"),
        json!("{"),
        json!("101%"),
        json!("é😀\n\u{1b}[2J"),
        json!("€".repeat(300)),
        json!("0000-01-01T00:00:00+23:59"),
        json!([]),
        json!([null]),
        json!({}),
    ];
    prop_oneof![
        6 => (any::<Index>(), select(odd_values)).prop_map(|(position, value)| Mutation::Value(position, value)),
        1 => any::<(Index, Vec<u8>)>().prop_map(|(position, bytes)| Mutation::Bytes(position, bytes)),
        1 => any::<Index>().prop_map(Mutation::Cut),
    ]
}

fn pointers(value: &Value, here: String, all: &mut Vec<String>) {
    for (key, member) in value.as_object().into_iter().flatten() {
        pointers(
            member,
            format!("{here}/{}", key.replace('~', "~0").replace('/', "~1")),
            all,
        );
    }
    for (index, item) in value.as_array().into_iter().flatten().enumerate() {
        pointers(item, format!("{here}/{index}"), all);
    }
    all.push(here);
}

/// Edits one line of `text`.
fn apply(text: &[u8], line: Index, edit: &Mutation) -> Vec<u8> {
    let mut lines: Vec<_> = text
        .split(|&byte| byte == b'\n')
        .map(<[u8]>::to_vec)
        .collect();
    let line = line.get_mut(&mut lines);
    match edit {
        Mutation::Value(position, new) => match serde_json::from_slice::<Value>(line) {
            Ok(mut value) => {
                let mut all = Vec::new();
                pointers(&value, String::new(), &mut all);
                *value.pointer_mut(position.get(&all).as_str()).unwrap() = new.clone();
                *line = value.to_string().into_bytes();
            }
            Err(_) => line.extend(new.to_string().bytes()),
        },
        Mutation::Bytes(position, bytes) => {
            let position = position.index(line.len() + 1);
            line.splice(position..position, bytes.iter().copied().take(4));
        }
        Mutation::Cut(position) => line.truncate(position.index(line.len() + 1)),
    }
    lines.join(&b'\n')
}

fn mutate(target: FuzzTarget, cases: u32) {
    let seeds = target.seeds().unwrap();
    let mut runner = TestRunner::new(Config {
        cases,
        rng_seed: RngSeed::Fixed(8),
        failure_persistence: None,
        ..Config::default()
    });
    let changes = prop::collection::vec((any::<Index>(), edits()), 1..3);
    let outcome = runner.run(&(any::<Index>(), changes), |(seed, changes)| {
        let (pick, text) = seed
            .get(&seeds)
            .split_at(if target == FuzzTarget::Manifest { 0 } else { 2 });
        let text = changes.iter().fold(text.to_vec(), |text, (line, edit)| {
            apply(&text, *line, edit)
        });
        let outcome = target.run(&[pick, &text].concat());
        prop_assert!(
            outcome.is_ok(),
            "{outcome:?} for {}",
            String::from_utf8_lossy(&text)
        );
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn no_request_breaks_a_policy() {
    mutate(FuzzTarget::Request, 5000);
}

#[test]
fn no_settings_break_a_policy() {
    mutate(FuzzTarget::Settings, 2000);
}

#[test]
fn no_host_reply_breaks_a_policy() {
    mutate(FuzzTarget::Reply, 2000);
}

#[test]
fn no_manifest_breaks_the_checker() {
    mutate(FuzzTarget::Manifest, 500);
}
