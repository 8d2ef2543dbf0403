//! The chart at `enforce`, while a cloud provider's own manager works against a local cloud.
//!
//! A test starts a [`Testbed`], and drives its provider. Then it judges the API server's audit log:
//!
//! 1. [`tally::check`](crate::management::tally::check) requires that no controller had a finding.
//! 2. [`transitions::check`] requires that our table allows each move of a condition.
//! 3. [`Recording::check`](recording::Recording::check) turns the [`history`] into a case.
//!
//! A test makes a person's faults as an impersonated user, such as [`PERSON`], which tells them
//! from every other write.

mod history;
mod recording;
mod transitions;

mod aws;

mod azure;

mod hypershift;

use anyhow::Result;
use libtest_mimic::Trial;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::kubewarden::{Registry, ReportKind};
use crate::management::{self, Management, Provider};
use crate::rig::{Certificate, ControlPlane, items};

/// kubectl's options for a write by a person.
const PERSON: &str = "--as person@example.com --as-group system:masters";

pub fn trials() -> impl Iterator<Item = Trial> {
    [aws::trials(), azure::trials(), hypershift::trials()]
        .into_iter()
        .flatten()
}

/// An object's condition of this type.
fn find_condition<'a>(object: &'a Value, type_: &str) -> Option<&'a Value> {
    let mut conditions = items(&object["status"]["conditions"]).iter();
    conditions.find(|condition| condition["type"] == type_)
}

/// A management cluster with our chart in force, which stops when dropped.
struct Testbed {
    management: Management,
    registry: Registry,
    /// The certificate of the providers' webhooks.
    certificate: Certificate,
    _scratch: TempDir,
}

impl Testbed {
    /// Starts the cluster, and installs the chart with its default values. The cluster will trust
    /// the webhooks of these `providers`, which the test installs and starts itself.
    fn start(name: &str, providers: &[&Provider]) -> Result<Self> {
        let scratch = TempDir::new()?;
        let certificate = management::certificate(scratch.path(), providers)?;
        let registry = Registry::start(scratch.path())?;
        let mut testbed = Self {
            management: Management::start(name, &registry, &certificate, ReportKind::OpenReports)?,
            registry,
            certificate,
            _scratch: scratch,
        };
        testbed.deploy(json!({}))?;
        Ok(testbed)
    }

    /// Installs or upgrades the chart with these values.
    fn deploy(&mut self, values: Value) -> Result<()> {
        let Management {
            plane, kubewarden, ..
        } = &mut self.management;
        kubewarden.deploy(plane, &self.registry, &management::values(values))
    }

    fn plane(&self) -> &ControlPlane {
        &self.management.plane
    }
}
