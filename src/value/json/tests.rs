use super::*;

#[test]
fn a_field_that_is_not_read_may_be_of_any_depth_and_hold_any_escape() {
    let (open, close) = (r#"{"a":[["#.repeat(50_000), "]]}".repeat(50_000));
    let text =
        format!(r#"{{"deep":{open}1e999{close},"odd":"\ud83d.","name":"\u003c\ud83d\ude00"}}"#);
    let json = Json::parse(&text).unwrap();
    assert_eq!(json.read("name", Json::str).unwrap().unwrap(), "<😀");
    assert_eq!(json.read("odd", Json::str).unwrap_err().path(), "odd");
}

#[test]
fn a_path_reads_absent_as_null_and_names_a_wrong_type() {
    let json = Json::parse(r#"{"a":{"n":null,"b":{"c":"3"}},"f":1.5,"l":[{"x.y":7}]}"#).unwrap();
    assert_eq!(json.read("a.n.x", Json::int), Ok(None));
    assert_eq!(json.read("z.y[3]", Json::str), Ok(None));
    assert_eq!(json.read(r#"l[0]["x.y"]"#, Json::int), Ok(Some(7)));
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
fn of_a_repeated_key_the_last_counts() {
    let json = Json::parse(r#"{"a":1,"a":2}"#).unwrap();
    assert_eq!(json.read("a", Json::int), Ok(Some(2)));
}

#[test]
fn bad_syntax_is_refused_with_its_place() {
    let cause = |text| Json::parse(text).unwrap_err().to_string();
    assert_eq!(cause(""), "the input is empty");
    assert_eq!(
        cause(r#"{"a":"#),
        "the JSON is cut short at line 1 column 5"
    );
    assert_eq!(
        cause("[1,\n 2 3]"),
        "the JSON is malformed at line 2 column 4"
    );
    assert_eq!(cause("{} {}"), "the JSON is malformed at line 1 column 4");
}
