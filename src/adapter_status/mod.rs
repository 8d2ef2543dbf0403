//! `adapter-status`: HyperFleet adapter reports, which go to a REST API and so arrive raw.

mod input;
mod rules;

use serde::Deserialize;

use self::input::Input;
use crate::{
    finding::{Explanation, Fault, Rule},
    invalid::Invalid,
    json::Reader,
    object::Object,
    policy::Rules,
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
    type Settings = NoSettings;

    fn rule_ids(_: &NoSettings) -> Vec<&str> {
        const { Rule::ids(&rules::ALL) }.to_vec()
    }

    fn explain(_: &NoSettings) -> Vec<Explanation> {
        rules::ALL.iter().map(|rule| rule.explain()).collect()
    }

    /// The whole request stands in as the object, named after the adapter for `exempt`.
    fn read<'a>(reader: &mut Reader<'a>, request: &mut Request<'a>) -> Result<(), Invalid> {
        let object = &mut request.object;
        object.root = reader.object(|key, reader| {
            match key {
                "resource" => object.spec = reader.object(|_, _| Ok(()))?,
                "report" => object.status = reader.object(|_, _| Ok(()))?,
                _ => {}
            }
            Ok(())
        })?;
        for (key, part) in [("report", object.status), ("resource", object.spec)] {
            if part.is_null() {
                return Err(Invalid::required(key));
            }
        }
        // An adapter that is no string is reported with the other fields.
        let adapter = object.status.get("adapter")?.str();
        object.name = adapter.ok().flatten().unwrap_or_default();
        Ok(())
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
