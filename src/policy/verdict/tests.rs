use proptest::prelude::*;

use super::*;
use crate::testing::seeded;

fn finding(level: Level, cause: &str, fix: &str) -> Finding {
    Finding {
        rule: "some-rule".into(),
        level,
        certainty: crate::Certainty::Proven,
        cause: cause.into(),
        fix: fix.into(),
        fix_if_deployed: None,
        field: None,
        snippet: None,
        replacement: None,
        softened_by: None,
    }
}

fn respond(findings: Vec<Finding>) -> Response {
    Verdict {
        findings,
        ..Verdict::default()
    }
    .response()
}

#[test]
fn one_answer_lists_every_finding() {
    let response = respond(vec![
        finding(Level::Deny, "A.", "a."),
        finding(Level::Warn, "B.", "b."),
        finding(Level::Deny, "C.", "c."),
        finding(Level::Warn, "D\n\u{1b}.", "d."),
    ]);
    assert_eq!(
        response.message.unwrap(),
        "[some-rule] A. a.\n[some-rule] C. c."
    );
    assert_eq!(
        response.warnings,
        ["[some-rule] B. b.", r"[some-rule] D\n\u{1b}. d."]
    );
    assert_eq!(
        response.audit_annotations["some-rule"],
        response.warnings.join("\n")
    );
}

#[test]
fn a_warning_is_cut_only_past_the_limit_and_keeps_its_fix() {
    let warning = |length| {
        let found = finding(Level::Warn, &"x".repeat(length), "Fix it.");
        (found.message(), respond(vec![found]))
    };
    let (message, response) = warning(236);
    assert_eq!((message.len(), &response.warnings[0]), (256, &message));
    let (message, response) = warning(237);
    assert!(response.warnings[0].ends_with("x... Fix it."));
    assert_eq!(response.audit_annotations["some-rule"], message);
}

#[test]
fn findings_that_do_not_fit_are_counted() {
    let warnings = respond(vec![finding(Level::Warn, "Cause.", "Fix."); 1000]).warnings;
    let rest = 1000 - (warnings.len() - 1);
    assert_eq!(
        warnings.last().unwrap(),
        &format!("[some-rule] And {rest} more not shown.")
    );
}

#[test]
fn a_line_is_shown_only_if_the_count_of_the_rest_would_still_fit() {
    let shown = |last: usize| {
        let line = |length| finding(Level::Warn, &"x".repeat(length), "Fix it.");
        let mut findings = vec![line(235); 15];
        findings.push(line(last - "[some-rule]  Fix it.\n".len()));
        respond(findings).warnings.pop().unwrap()
    };
    let room = WARNINGS_LIMIT - TALLY_LIMIT - 15 * 256;
    assert!(shown(room).ends_with("Fix it."));
    assert!(shown(room + 1).ends_with("And 1 more not shown."));
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn any_findings_keep_to_the_limits(
        cause in "[a€😀\n]{0,900}",
        fix in "[a€😀\n]{0,300}",
        count in 1..60_usize,
    ) {
        let both = [Level::Warn, Level::Deny].map(|level| vec![finding(level, &cause, &fix); count]);
        let response = respond(both.concat());
        prop_assert!(response.message.unwrap().len() <= MESSAGES_LIMIT);
        prop_assert!(response.warnings.concat().len() <= 4096);
        for warning in response.warnings {
            prop_assert!(warning.len() <= 256 && !warning.contains(char::is_control));
        }
    }
}
