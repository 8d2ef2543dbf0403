use proptest::prelude::*;
use serde_json::{Value, json};

use super::*;
use crate::testing::seeded;

fn any_value() -> impl Strategy<Value = Value> {
    let text = "[a-c\"\\\\/\n\u{0}\u{7f}é€😀 {}\\[\\],:!#]{0,20}";
    let leaf = prop_oneof![
        Just(Value::Null),
        any::<bool>().prop_map(Value::from),
        any::<i64>().prop_map(Value::from),
        text.prop_map(Value::from),
    ];
    leaf.prop_recursive(4, 40, 5, move |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..5).prop_map(Value::from),
            prop::collection::vec((text, inner), 0..5).prop_map(Value::from_iter),
        ]
    })
}

fn rebuild(json: Json<'_>) -> Value {
    match json.type_of() {
        Type::Null => Value::Null,
        Type::Bool => json.bool().unwrap().into(),
        Type::Number => json.int().unwrap().into(),
        Type::String => json.str().unwrap().into(),
        Type::List => json.items().unwrap().map(rebuild).collect(),
        Type::Object => {
            let members = json.members().unwrap();
            members.map(|(key, value)| (key, rebuild(value))).collect()
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn it_reads_what_serde_json_writes(value in any_value()) {
        for text in [format!("{value}"), format!(" {value:#}\r\n")] {
            let json = Json::parse(&text).unwrap();
            prop_assert_eq!(&rebuild(json), &value);
            for (key, member) in value.as_object().into_iter().flatten() {
                prop_assert_eq!(&rebuild(json.get(key).unwrap()), member);
            }
        }
    }

    #[test]
    fn every_cut_is_refused(value in any_value()) {
        let text = json!({"a": value}).to_string();
        for (end, _) in text.char_indices().skip(1) {
            let error = Json::parse(&text[..end]).unwrap_err();
            prop_assert_eq!(error.cause(), format!("the JSON is cut short after {end} bytes"));
        }
    }

    #[test]
    fn it_agrees_with_serde_json_on_structure(
        tokens in prop::collection::vec(
            prop::sample::select(&["{", "}", "[", "]", ",", ":", "\"a\"", "1 ", "null", " "][..]),
            0..8,
        ),
    ) {
        let text = format!("{{\"k\":{}}}", tokens.concat());
        let valid = serde_json::from_str::<Value>(&text).is_ok();
        prop_assert_eq!(Json::parse(&text).is_ok(), valid);
        let entered = Reader::document(&text, |reader| reader.object(|_, _| Ok(())));
        prop_assert_eq!(entered.is_ok(), valid);
    }
}

#[test]
fn depth_has_no_limit_and_brackets_must_pair() {
    let (open, close) = (r#"{"a":[["#.repeat(50_000), "]]}".repeat(50_000));
    assert!(Json::parse(&format!("{open}1{close}")).is_ok());
    let crossed = format!("{open}1{}]}}]", &close[3..]);
    assert!(Json::parse(&crossed).is_err());
}

#[test]
fn a_wrong_bracket_is_found_at_every_depth_around_that_of_the_fast_path() {
    for depth in 60..68 {
        for pair in [["[", "]"], [r#"{"a":"#, "}"]] {
            let [open, close] = pair.map(|bracket| bracket.repeat(depth));
            let text = format!("{open}[1,{{}}]{close}");
            assert_eq!(Json::parse(&text).map(Json::text), Ok(&*text));
            for at in text.len() - depth..text.len() {
                let other = if pair[1] == "]" { "}" } else { "]" };
                let crossed = [&text[..at], other, &text[at + 1..]].concat();
                let error = Json::parse(&crossed).unwrap_err();
                assert_eq!(error.cause(), format!("the JSON is malformed at byte {at}"));
            }
        }
    }
}

#[test]
fn escapes_decode_as_in_the_api_server() {
    let read = |text| Json::parse(text).unwrap().str().unwrap().unwrap();
    assert_eq!(
        read(r#""\u003c\ud83d\ude00\/\b\f\r\t""#),
        "<😀/\u{8}\u{c}\r\t"
    );
    assert_eq!(read(r#""\ud83d.""#), "\u{fffd}.");
}

#[test]
fn a_path_reads_absent_as_null_and_names_a_wrong_type() {
    let json = Json::parse(r#"{"a":{"n":null,"b":{"c":"3"}},"f":1.5}"#).unwrap();
    assert_eq!(json.read("a.n.x", Json::int), Ok(None));
    assert_eq!(json.read("z.y", Json::str), Ok(None));
    let error = |path| json.read(path, Json::int).unwrap_err().to_string();
    assert_eq!(
        error("a.b.c"),
        r#"a.b.c: expected an integer, found the string "3""#
    );
    assert_eq!(
        error("a.b.c.d"),
        r#"a.b.c: expected an object, found the string "3""#
    );
    assert_eq!(error("f"), "f: expected an integer, found the number 1.5");
}

#[test]
fn entries_need_a_comma_which_may_follow_a_space() {
    let is_read = |text| Reader::document(text, |it| it.list(|_, _| Ok(()))).is_ok();
    assert_eq!(["[1 ,2]", "[1 2]"].map(is_read), [true, false]);
}

#[test]
fn an_object_starts_with_a_brace_and_its_members_are_parted_by_commas() {
    let is_read = |text| Reader::document(text, |it| it.object(|_, _| Ok(()))).is_ok();
    assert_eq!(["{}", r#"{"a":1,"b":2}"#].map(is_read), [true; 2]);
    for text in ["}", r#"["a":1}"#, r#"{"a":1;"b":2}"#, r#"{"a":1{"b":2}"#] {
        assert!(!is_read(text), "{text}");
    }
}

#[test]
fn a_misspelt_word_is_refused_at_its_first_wrong_byte() {
    for (text, byte) in [("[trve]", 3), ("[falsy]", 5), ("[nil]", 2), ("[x]", 1)] {
        let error = Json::parse(text).unwrap_err().to_string();
        assert!(error.ends_with(&format!("at byte {byte}")), "{error}");
    }
}
