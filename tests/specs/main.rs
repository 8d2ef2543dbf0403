//! name-pattern's table of cloud resources, against the clouds' specs and the operators' examples.

#![cfg(test)]

mod examples;
mod limits;
mod spec;

use fleetwarden_rules::{Configured, Finding, PolicyName};
use fleetwarden_tests::FixedWorld;

fn name_pattern() -> Configured {
    PolicyName::NamePattern.load("{}").unwrap()
}

/// The findings on one object in a file.
fn findings(policy: &Configured, object: &str) -> Vec<Finding> {
    policy.survey(&[object], &FixedWorld::default()).remove(0)
}
