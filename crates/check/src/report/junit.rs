//! `--format junit`: a test case for each finding, each problem and each object not judged.

use fleetwarden_manifests::text::printable;
use fleetwarden_manifests::{Location, Problem, Unjudged};
use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite, XmlString};

use super::{FailOn, Report, ReportedFinding};

const NAME: &str = "fleetwarden";

impl Report {
    /// The report as JUnit XML, in which what fails the run is a failure.
    pub fn to_junit(&self, fail_on: impl Into<FailOn>) -> String {
        let fail_on = fail_on.into();
        let mut suite = TestSuite::new(NAME);
        suite.add_test_cases(
            self.findings
                .iter()
                .map(|finding| finding_case(finding, fail_on)),
        );
        suite.add_test_cases(self.problems.iter().map(problem_case));
        suite.add_test_cases(
            self.unjudged
                .iter()
                .map(|entry| unjudged_case(entry, fail_on)),
        );
        // CI systems treat a report without tests as a broken one.
        if suite.tests == 0 {
            let mut case = TestCase::new("no findings", TestCaseStatus::success());
            case.set_classname(NAME);
            suite.add_test_case(case);
        }
        let mut report = quick_junit::Report::new(NAME);
        // Only the writer could fail, and this one is memory.
        report.add_test_suite(suite).to_string().unwrap_or_default()
    }
}

fn finding_case(finding: &ReportedFinding, fail_on: FailOn) -> TestCase {
    let class = format!("{}.{}", finding.policy, finding.rule);
    let mut case = passing(&class, &finding.subject(), &finding.location);
    let detail = xml(&format!("{}: {}", finding.location, finding.message()));
    if finding.level >= fail_on.level {
        case.status = TestCaseStatus::non_success(NonSuccessKind::Failure);
        case.status
            .set_type(xml(&finding.rule))
            .set_message(xml(&finding.message()))
            .set_description(detail);
    } else {
        case.set_system_out(detail);
    }
    case
}

fn problem_case(
    Problem {
        location, cause, ..
    }: &Problem,
) -> TestCase {
    let mut case = passing("input", &location.to_string(), location);
    case.status = TestCaseStatus::non_success(NonSuccessKind::Error);
    case.status.set_message(xml(cause));
    case
}

fn unjudged_case(unjudged: &Unjudged, fail_on: FailOn) -> TestCase {
    let mut case = passing("unjudged", &unjudged.object.to_string(), &unjudged.location);
    case.status = if fail_on.unjudged {
        TestCaseStatus::non_success(NonSuccessKind::Failure)
    } else {
        TestCaseStatus::skipped()
    };
    case.status.set_message(xml(&unjudged.message()));
    case
}

fn passing(class: &str, name: &str, location: &Location) -> TestCase {
    let mut case = TestCase::new(xml(name), TestCaseStatus::success());
    case.set_classname(xml(class));
    case.extra.insert("file".into(), xml(&location.file));
    if let Some(line) = location.line() {
        case.extra.insert("line".into(), line.to_string().into());
    }
    case
}

/// Control characters are shown as escapes, as in every format. The writer would drop them.
fn xml(text: &str) -> XmlString {
    printable(text).into()
}
