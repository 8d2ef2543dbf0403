use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::Value;

use super::*;

/// Each document of a manifest as JSON, or the first error.
fn manifest(bytes: impl AsRef<[u8]>) -> Result<Vec<String>, String> {
    let text = SourceText::decode(bytes.as_ref()).map_err(|error| error.to_string())?;
    let mut allowance = alias_allowance(&text);
    let mut all = Vec::new();
    for part in Part::split(text.as_str()) {
        let documents = part.read(Dialect::Kubectl, &mut allowance);
        let documents = documents.map_err(|error| text.error(error).to_string())?;
        all.extend(documents.iter().map(|document| document.json().to_owned()));
    }
    all.retain(|json| json != "null");
    Ok(all)
}

/// One of our own files as JSON, with its keys in order.
fn yaml_to_json(bytes: &[u8]) -> Result<String, ReadError> {
    from_yaml::<Box<serde_json::value::RawValue>>(bytes).map(|json| json.to_string())
}

#[test]
fn a_position_counts_characters_and_only_line_feeds() {
    let long = "é".repeat(5000);
    let text = SourceText::decode(format!("a\u{2028}\u{85}\n{long}x\ny").as_bytes()).unwrap();
    let [after_long, last] = ['x', 'y'].map(|letter| text.as_str().find(letter).unwrap());
    let position = |line, column| Position { line, column };
    assert_eq!(text.position(after_long), position(2, 5001));
    assert_eq!(text.position(usize::MAX), position(3, 2));
    assert_eq!(text.as_str()[text.line_around(after_long)], long + "x\n");
    assert_eq!(&text.as_str()[text.line_around(last)], "y");
}

#[test]
fn scalars_are_read_as_kubectl_reads_them() {
    for (yaml, json) in [
        ("yes", "true"),
        ("Off", "false"),
        ("n", "false"),
        ("oN", "\"oN\""),
        ("'yes'", "\"yes\""),
        ("~", "null"),
        ("010", "8"),
        ("09", "9"),
        ("0x1F", "31"),
        ("0o17", "15"),
        ("-0b11", "-3"),
        ("1_000", "1000"),
        ("+3", "3"),
        ("3.0", "3"),
        ("1e3", "1000"),
        (".5", "0.5"),
        ("1.2.3", "\"1.2.3\""),
        ("1:30", "\"1:30\""),
        ("50%", "\"50%\""),
        ("-inf", "\"-inf\""),
        ("2026-01-01", "\"2026-01-01\""),
        ("!!str 3", "\"3\""),
        ("!!int '3'", "3"),
    ] {
        let read = manifest(format!("a: {yaml}")).unwrap();
        assert_eq!(read, [format!("{{\"a\":{json}}}")], "{yaml}");
    }
    assert_eq!(
        manifest("80: a\non: b").unwrap(),
        [r#"{"80":"a","true":"b"}"#]
    );
}

#[test]
fn our_own_files_keep_off_as_a_word_and_refuse_a_repeated_key() {
    assert_eq!(
        yaml_to_json(b"b: off\na: 1").unwrap(),
        r#"{"b":"off","a":1}"#
    );
    assert_eq!(yaml_to_json(b"# nothing").unwrap(), "null");
    let error = yaml_to_json(b"a: 1\nb: 2\na: 3").unwrap_err();
    assert_eq!(error.to_string(), "line 3: the key \"a\" is given twice");
    assert_eq!(
        yaml_to_json(b"a: 1\n---\nb: 1").unwrap_err().position.line,
        3
    );
}

#[test]
fn the_last_of_a_repeated_key_wins_in_a_manifest() {
    for text in ["a: 1\nb: 2\na: 3", r#"{"a":1,"b":2,"\u0061":3.0}"#] {
        assert_eq!(manifest(text).unwrap(), [r#"{"b":2,"a":3}"#]);
    }
}

#[test]
fn in_our_own_files_own_keys_beat_merged_ones_and_earlier_merges_beat_later_ones() {
    let text =
        "- &a {p: 1, q: 1}\n- &b {q: 2, r: 2}\n- &c {p: 0, <<: [*a, *b]}\n- {<<: *c, '<<': 1}";
    let expected =
        r#"[{"p":1,"q":1},{"q":2,"r":2},{"p":0,"q":1,"r":2},{"p":0,"q":1,"r":2,"<<":1}]"#;
    assert_eq!(yaml_to_json(text.as_bytes()).unwrap(), expected);
}

/// The inside of a mapping, and what kubectl makes of it. `None` means that kubectl refuses it.
const MERGES: [(&str, Option<&str>); 15] = [
    ("p: 0, <<: *a", Some("{p: 1, q: 1}")),
    ("<<: *a, p: 0", Some("{p: 0, q: 1}")),
    ("<<: [*a, *b]", Some("{p: 1, q: 1, r: 2}")),
    ("<<: *a, <<: *b", Some("{p: 1, q: 2, r: 2}")),
    ("q: 0, <<: [*a, *b], r: 0", Some("{p: 1, q: 1, r: 0}")),
    ("m: {a: 1}, <<: {m: {b: 1}}", Some("{m: {b: 1}}")),
    ("<<: {p: 0, <<: *a}", Some("{p: 1, q: 1}")),
    ("'<<': *a", Some("{'<<': {p: 1, q: 1}}")),
    ("!!str <<: *a", Some("{'<<': {p: 1, q: 1}}")),
    ("!!merge '<<': *a", Some("{p: 1, q: 1}")),
    ("! '<<': *a", Some("{p: 1, q: 1}")),
    ("<<: []", Some("{}")),
    ("<<: ~", None),
    ("<<: [[*a]]", None),
    ("l: &l [*a], <<: *l", None),
];

fn merging(inside: &str) -> String {
    format!(
        "apiVersion: a.test/v1\nkind: A\nmetadata: {{name: a}}\n\
         a: &a {{p: 1, q: 1}}\nb: &b {{q: 2, r: 2}}\nspec: {{{inside}}}\n"
    )
}

fn assert_merges(read: impl Fn(String) -> Option<Value>) {
    for (inside, expected) in MERGES {
        let expected = expected.map(|yaml| from_yaml::<Value>(yaml.as_bytes()).unwrap());
        let spec = read(merging(inside)).map(|mut object| object["spec"].take());
        assert_eq!(spec, expected, "{inside}");
    }
}

#[test]
fn in_a_manifest_a_merge_overrides_the_keys_above_it() {
    assert_merges(|text| serde_json::from_str(&manifest(text).ok()?[0]).ok());
}

#[test]
fn kubectl_merges_alike() {
    use std::io::Write;
    use std::process::{Command, Stdio};

    assert_merges(|text| {
        let mut kubectl = Command::new("kubectl")
            .args("label --local --filename - --output json a=b".split(' '))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let stdin = kubectl.stdin.as_mut().unwrap();
        stdin.write_all(text.as_bytes()).unwrap();
        serde_json::from_slice(&kubectl.wait_with_output().unwrap().stdout).ok()
    });
}

#[test]
fn a_field_keeps_its_line_through_merges_and_repeats() {
    let text = "é: &base\n  p: 1\nb:\n  q: 1\n  <<: *base\n  q: 2\nc: 3\n";
    let text = SourceText::decode(text.as_bytes()).unwrap();
    let part = Part::split(text.as_str()).next().unwrap();
    let document = part.read(Dialect::Kubectl, &mut 100).unwrap().remove(0);
    let line = |field: &str| {
        let at = document.json().rfind(field).unwrap();
        text.position(document.source_of(&document.json()[at..]))
            .line
    };
    assert_eq!(["\"b\"", "\"p\"", "\"q\"", "\"c\""].map(line), [3, 2, 6, 7]);
}

#[test]
fn every_way_of_saving_gives_the_same_documents() {
    let clean = "a: é\n---\nb: |\n  two\n  lines\n";
    let windows = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
    for saved in [
        windows.clone().into_bytes(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        format!("---\n# note\n---\n---\n{clean}...\n---\n").into_bytes(),
        format!("%YAML 1.1\n---\n{clean}").into_bytes(),
        clean.replace("---", "...").into_bytes(),
        clean.replace("---", "\u{feff}--- # next").into_bytes(),
        "{\n\t\"a\": \"\\u00e9\"\n}{\"b\": \"two\\nlines\\n\"}".into(),
        "{a: é}\n---\n{\"b\": \"two\\nlines\\n\",}".into(),
    ] {
        assert_eq!(manifest(saved), manifest(clean));
    }
    assert_eq!(manifest(clean).unwrap().len(), 2);
}

#[test]
fn a_refusal_names_the_line_and_the_cause() {
    let mut bomb = "a0: &a0 [xxxxxxxxxxxxxxxx]\n".to_owned();
    for level in 1..12 {
        bomb += &format!(
            "a{level}: &a{level} [{}]\n",
            format!("*a{},", level - 1).repeat(9)
        );
    }
    let nested = |levels| format!("{}{}", "[".repeat(levels), "]".repeat(levels));
    let deep_alias = format!("a: &a {}\nb: [*a]", nested(99));
    assert!(manifest(nested(100)).is_ok());
    for (text, expected) in [
        ("a: 1\n---\nb: 1\n c: 2", "line 4: invalid YAML"),
        ("{\n\"a\": 1\n\"b\": 2}", "line 3: invalid JSON"),
        ("a: 1\nb: {{ .Values.b }}", "line 2: this is an unrendered"),
        ("{{- if .Values.a }}\na: 1", "line 1: this is an unrendered"),
        ("a:\u{a0}1\nb: 2", "line 1: this is a no-break space"),
        ("a:\n\u{a0}\u{a0}b: 2", "line 2: this is a no-break space"),
        (
            "// note\n{\n\"a\": 1}",
            "line 1: JSON may not have comments",
        ),
        ("// note\n{\"a\":1}", "line 1: JSON may not have comments"),
        ("a: &a [*a]", "line 1: this alias is inside"),
        ("a:\n  <<: 1", "line 2: `<<` takes a mapping"),
        (
            "kind: A\nmetadata: {}\nkind: B\nmetadata: {}",
            "line 3: a second object",
        ),
        ("a: 1\nb: \0", "line 2: this is not UTF-8"),
        (&bomb, "line 7: aliases expand past the limit"),
        (&nested(101), "line 1: nesting is over the limit"),
        (&"[".repeat(1000), "line 1: nesting is over the limit"),
        (&deep_alias, "line 2: nesting is over the limit"),
    ] {
        let error = manifest(text).unwrap_err();
        assert!(error.starts_with(expected), "{error}");
    }
    assert!(
        manifest(b"a: 1\nb: \xe9")
            .unwrap_err()
            .starts_with("line 2")
    );
}

fn any_json() -> impl Strategy<Value = Value> {
    let leaf = prop_oneof![
        any::<i64>().prop_map(Value::from),
        "[a-c\"\\\\{}\n,: é😀]{0,6}".prop_map(Value::from),
    ];
    leaf.prop_recursive(4, 24, 4, |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..4).prop_map(Value::from),
            prop::collection::vec(("[a-c\"\\\\]{0,2}", inner), 0..4).prop_map(Value::from_iter),
        ]
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn both_parsers_give_json_back(value in any_json()) {
        let value = Value::from(vec![value]);
        for prefix in ["", "# a comment makes it YAML\n"] {
            let read = manifest(format!("{prefix}{value:#}"));
            prop_assert_eq!(read, Ok(vec![value.to_string()]));
        }
    }

    #[test]
    fn whatever_is_read_is_json(text in "(a|é|: |- |\n|  |&x |\\*x |<<|\\{|\\}|\\[|\\]|,|\"|---|\\? ){0,14}") {
        for json in manifest(text).unwrap_or_default() {
            prop_assert!(serde_json::from_str::<Value>(&json).is_ok(), "{}", json);
        }
    }
}
