//! `--format junit`: a test case for each finding, each problem and each object not judged.

use super::{FailOn, Location, Report, printable};

impl Report {
    /// The report as JUnit XML, in which what fails the run is a failure.
    pub fn to_junit(&self, fail_on: impl Into<FailOn>) -> String {
        let fail_on = fail_on.into();
        let mut cases = String::new();
        for finding in &self.findings {
            let (rule, message) = (xml(&finding.rule), xml(&finding.message()));
            let detail = format!("{}: {message}", xml(&finding.location.to_string()));
            let body = if finding.level >= fail_on.level {
                format!(r#"<failure type="{rule}" message="{message}">{detail}</failure>"#)
            } else {
                format!("<system-out>{detail}</system-out>")
            };
            let class = format!("{}.{}", finding.policy, finding.rule);
            cases += &case(
                &class,
                &finding.object.to_string(),
                &finding.location,
                &body,
            );
        }
        for problem in &self.problems {
            let body = format!(r#"<error message="{}"/>"#, xml(&problem.cause));
            cases += &case(
                "input",
                &problem.location.to_string(),
                &problem.location,
                &body,
            );
        }
        for it in &self.unjudged {
            let outcome = if fail_on.unjudged {
                "failure"
            } else {
                "skipped"
            };
            let body = format!(r#"<{outcome} message="{}"/>"#, xml(&it.message()));
            cases += &case("unjudged", &it.object.to_string(), &it.location, &body);
        }
        // CI systems take a report without tests for a broken one.
        if cases.is_empty() {
            cases += "    <testcase classname=\"fleetwarden\" name=\"no findings\"/>\n";
        }
        let errors = self.problems.len();
        let tests = (self.findings.len() + errors + self.unjudged.len()).max(1);
        let failures = self
            .findings
            .iter()
            .filter(|it| it.level >= fail_on.level)
            .count()
            + if fail_on.unjudged {
                self.unjudged.len()
            } else {
                0
            };
        let totals = format!(
            r#"name="fleetwarden" tests="{tests}" failures="{failures}" errors="{errors}""#
        );
        format!(
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n\
             <testsuites {totals}>\n  <testsuite {totals}>\n{cases}  </testsuite>\n</testsuites>\n"
        )
    }
}

fn case(class: &str, name: &str, location: &Location, body: &str) -> String {
    let (class, name, file) = (xml(class), xml(name), xml(&location.file));
    let line = location.line().map(|line| format!(r#" line="{line}""#));
    format!(
        "    <testcase classname=\"{class}\" name=\"{name}\" file=\"{file}\"{}>\n      {body}\n    </testcase>\n",
        line.unwrap_or_default()
    )
}

/// Text that is safe in an element and in an attribute.
fn xml(text: &str) -> String {
    printable(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}
