//! `adapter-status`: HyperFleet adapter reports, which go to a REST API and so arrive raw.

mod input;
mod rules;
pub mod task;
mod task_findings;

use serde::Deserialize;

use self::input::Input;
use crate::admission::request::Request;
use crate::kubernetes::Object;
use crate::policy::checks::{ChangeChecks, Checks};
use crate::policy::finding::{Explanation, Fault};
use crate::policy::registration::Registration;
use crate::policy::settings::Settings;
use crate::policy::world::World;
use crate::policy::{ReadRaw, Rules};

/// Refuses the adapter reports that HyperFleet rejects, and warns of those that mislead.
#[derive(Debug)]
pub struct AdapterStatus;

/// The policy takes the common settings and no others.
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct NoSettings {}

impl Rules for AdapterStatus {
    const NAME: &str = "adapter-status";
    const CHECKS: Checks = Checks {
        changes: ChangeChecks::None,
        ..Checks::WRITES
    };
    const READ_RAW: Option<ReadRaw> = Some(input::request);
    type Settings = NoSettings;

    fn rule_ids(_: &NoSettings) -> Vec<&str> {
        rules::all().map(|rule| rule.id).collect()
    }

    fn explain(_: &NoSettings) -> Vec<Explanation> {
        rules::all().map(|rule| rule.explain()).collect()
    }

    fn registration() -> Registration {
        Registration::default()
    }

    fn judge(request: &Request<'_>, _: &Settings<NoSettings>, world: &dyn World) -> Vec<Fault> {
        let mut faults = Vec::new();
        match Input::read(&request.object, world.request_time(), &mut faults) {
            Ok(input) => faults.extend(
                rules::REPORT_RULES
                    .iter()
                    .flat_map(|(_, check)| check(&input)),
            ),
            Err(error) => faults.push(Fault::malformed(&error)),
        }
        faults
    }

    fn survey(_: &[Object<'_>], _: &Settings<NoSettings>, _: &dyn World) -> Vec<(usize, Fault)> {
        Vec::new()
    }
}
