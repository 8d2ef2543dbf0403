//! `adapter-status`: HyperFleet adapter reports, which go to a REST API and so arrive raw.

mod input;
mod rules;

use serde::Deserialize;

use self::input::Input;
use crate::{
    finding::{Explanation, Fault, Rule},
    object::Object,
    policy::{ReadRaw, Rules},
    request::Request,
    settings::Settings,
    world::World,
};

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
    const READ_RAW: Option<ReadRaw> = Some(input::request);
    type Settings = NoSettings;

    fn rule_ids(_: &NoSettings) -> Vec<&str> {
        const { Rule::ids(&rules::ALL) }.to_vec()
    }

    fn explain(_: &NoSettings) -> Vec<Explanation> {
        rules::ALL.iter().map(|rule| rule.explain()).collect()
    }

    fn judge(request: &Request<'_>, _: &Settings<NoSettings>, world: &dyn World) -> Vec<Fault> {
        let mut faults = Vec::new();
        match Input::read(&request.object, &mut faults) {
            Ok(input) => rules::check(&input, world, &mut faults),
            Err(error) => faults.push(Fault::malformed(&error)),
        }
        faults
    }

    fn survey(_: &[Object<'_>], _: &Settings<NoSettings>, _: &dyn World) -> Vec<(usize, Fault)> {
        Vec::new()
    }
}
