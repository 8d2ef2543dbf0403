//! `ha-pdb`: every highly available workload has a PodDisruptionBudget that protects it and lets nodes drain.
//!
//! The rules judge a [`snapshot`] of one namespace. [`offline`] builds it from files; [`admission`] builds it
//! from as few look-ups as the verdict needs, and compares it before and after the request.

mod admission;
mod autoscaler;
mod budget;
mod hooks;
mod index;
mod job;
mod kind;
mod labels;
mod limit;
mod near_miss;
mod offline;
mod pods;
mod rules;
mod selector;
mod settings;
mod snapshot;
#[cfg(test)]
mod tests;
mod workload;

pub use offline::allowed_evictions;

use crate::{
    finding::{Explanation, Fault},
    invalid::Invalid,
    json::Json,
    object::Object,
    policy::Rules,
    request::Request,
    settings::Settings,
    world::World,
};
use settings::Options;

/// The `ha-pdb` policy.
#[derive(Clone, Copy, Debug)]
pub struct HaPdb;

impl Rules for HaPdb {
    const NAME: &str = "ha-pdb";

    type Settings = Options;

    fn rule_ids(_: &Options) -> Vec<&str> {
        rules::IDS.to_vec()
    }

    fn explain(_: &Options) -> Vec<Explanation> {
        rules::ALL.iter().map(|rule| rule.explain()).collect()
    }

    fn validate(settings: &Settings<Options>) -> Result<(), Invalid> {
        settings.own.validate()
    }

    fn narrow(settings: &mut Settings<Options>, written: Json<'_>) -> Vec<Invalid> {
        settings.own.narrow(written)
    }

    fn judge(request: &Request<'_>, settings: &Settings<Options>, world: &dyn World) -> Vec<Fault> {
        admission::judge(request, settings, world)
    }

    fn survey(
        objects: &[Object<'_>],
        settings: &Settings<Options>,
        world: &dyn World,
    ) -> Vec<(usize, Fault)> {
        offline::survey(objects, settings, world)
    }
}
