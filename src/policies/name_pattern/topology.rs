//! The names that a Cluster's ClusterClass will derive, judged when the Cluster is written.
//!
//! The controller that makes those objects is denied too, but then the Cluster has its name for good.

use super::derive::ObjectView;
use super::fields::{ObjectFields, generated};
use super::inspect::{ActiveRule, BadName, inspect};
use super::object_state::ObjectState;
use super::rule::OWN_NAME;
use super::settings::{self, NameSettings};
use super::shared::{self, in_cluster::Search};
use super::variable::{RANDOM, Variable};
use super::{registration, report};
use crate::admission::request::{Phase, Request};
use crate::kubernetes::Object;
use crate::kubernetes::kinds::{CLUSTER, CLUSTER_CLASS};
use crate::policy::finding::Fault;
use crate::policy::settings::Settings;
use crate::policy::world::{Lookup, World};
use crate::upstream::cluster_api::CLUSTER_PARTS;
use crate::upstream::cluster_api::topology::{
    CLASS_FIELDS, LONGEST_NAME, Planned, class_of, pool_names,
};
use crate::value::json::Json;
use crate::value::placeholder;

pub fn judge(
    request: &Request<'_>,
    settings: &Settings<NameSettings>,
    world: &dyn World,
) -> Vec<Fault> {
    if !request.kind.is(&CLUSTER) {
        return Vec::new();
    }
    faults(request, settings, world).unwrap_or_else(|fault| vec![*fault])
}

fn faults(
    request: &Request<'_>,
    settings: &Settings<NameSettings>,
    world: &dyn World,
) -> Result<Vec<Fault>, Box<Fault>> {
    let cluster = &request.object;
    let known = request.old.as_ref().map(pool_names);
    let has_new_objects = match &known {
        Some(known) => pool_names(cluster).iter().any(|pool| !known.contains(pool)),
        // Once these references are set, the Cluster's objects exist and are judged themselves.
        None => CLUSTER_PARTS
            .iter()
            .all(|path| cluster.at(path).is_ok_and(Json::is_null)),
    };
    let Some((namespace, name)) = class_of(cluster).filter(|_| has_new_objects) else {
        return Ok(Vec::new());
    };
    let lookup = Lookup::list(
        CLUSTER_CLASS.api_version(),
        CLUSTER_CLASS.name,
        &CLASS_FIELDS,
    );
    let lookup = lookup.get(&namespace, &name);
    let Some(reply) = lookup.get_newest(CLUSTER_CLASS.api_versions, world)? else {
        let reason = format!("the input lacks its ClusterClass {name}");
        return Ok(not_judged(request, reason));
    };
    let class = Json::parse(&reply).and_then(|class| class.get("spec"));
    let class = class.map_err(|error| lookup.unreadable(error))?;

    let mut planned = Planned::pools(class, cluster);
    match &known {
        Some(known) => planned.retain(|object| {
            object
                .pool
                .as_ref()
                .is_some_and(|pool| !known.iter().any(|name| *name == pool.name))
        }),
        None => planned.append(&mut Planned::parts(class)),
    }
    let plan = TopologyPlan {
        cluster: &ObjectFields::new(cluster, &request.kind, None).name,
        namespace: &cluster.namespace,
        class: &name,
        state: match known {
            Some(_) => ObjectState::Edited,
            None => ObjectState::of(request),
        },
        settings,
    };
    let judge = |object| {
        let unknown = || {
            not_judged(
                request,
                format!("a naming template of {name} does more than fill in fields"),
            )
        };
        plan.faults(object).unwrap_or_else(unknown)
    };
    let mut faults = Vec::from_iter(planned.iter().flat_map(judge));
    let search = Search {
        request,
        settings,
        world,
    };
    faults.extend(shared::planned::judge(&search, &planned));
    Ok(faults)
}

fn not_judged(request: &Request<'_>, reason: String) -> Vec<Fault> {
    let fault = Fault::not_checked(reason).at("spec.topology");
    Vec::from_iter((request.phase == Phase::Offline).then_some(fault))
}

struct TopologyPlan<'a> {
    cluster: &'a str,
    namespace: &'a str,
    class: &'a str,
    state: ObjectState,
    settings: &'a Settings<NameSettings>,
}

impl TopologyPlan<'_> {
    /// Gives `None` if the planned object's name cannot be worked out.
    fn faults(&self, planned: &Planned<'_>) -> Option<Vec<Fault>> {
        let mut faults = Vec::new();
        self.inspect(planned, self.cluster, &mut |bad, made| {
            let field = planned.pool.as_ref().map_or(OWN_NAME, |pool| &pool.field);
            faults
                .push(report::of_topology(bad, made, self.class, self.fix(planned, bad)).at(field));
        })?;
        Some(faults)
    }

    fn fix(&self, planned: &Planned<'_>, bad: &BadName<'_>) -> report::Fix {
        if self.state == ObjectState::Existing {
            return report::Fix::KeepTheName;
        }
        let passes_at = |length: &usize| {
            let mut passes = true;
            let shorter = "a".repeat(*length);
            self.inspect(planned, &shorter, &mut |other, _| {
                passes &= other.rule.id != bad.rule.id
            });
            passes
        };
        let length = self.cluster.len().min(64);
        let is_too_long = !placeholder::is_open(self.cluster) && !passes_at(&length);
        let longest = is_too_long
            .then(|| (1..length).rev().find(passes_at))
            .flatten();
        report::Fix::Rename(match (&planned.pool, longest) {
            (Some(_), _) if self.state.may_be_new() => {
                "Give the pool or the Cluster another name.".into()
            }
            (Some(_), _) => "Give the pool another name.".into(),
            (None, Some(most)) => format!("Give the Cluster a name of at most {most} characters."),
            (None, None) => "Give the Cluster another name.".into(),
        })
    }

    /// Visits the bad names of an object, as it would be made for a Cluster of this name.
    fn inspect(
        &self,
        planned: &Planned<'_>,
        cluster: &str,
        visit: &mut dyn FnMut(&BadName<'_>, &ObjectFields<'_>),
    ) -> Option<()> {
        let mut name = planned.name(cluster, RANDOM)?;
        if name.len() > LONGEST_NAME && !placeholder::is_open(&name) {
            name = generated(&name);
        }
        let quoted = |text: &str| serde_json::to_string(text).ok();
        let text = format!(
            r#"{{"apiVersion":{},"kind":{},"metadata":{{"name":{},"namespace":{}}},"spec":{}}}"#,
            quoted(&planned.api_version)?,
            quoted(&planned.kind)?,
            quoted(&name)?,
            quoted(self.namespace)?,
            planned.spec.as_deref().unwrap_or("null"),
        );
        let object = Object::parse(&text).ok()?;
        let request = Request::offline(&object);
        let mut rules = settings::active(self.settings, &request);
        rules.retain(|active| {
            active.is_preset() && (planned.spec.is_some() || reads_only_metadata(active))
        });
        let made = ObjectFields::new(&object, &request.kind, Some(cluster));
        let found = inspect(&ObjectView::of(&made), &rules);
        found.bad.iter().for_each(|bad| visit(bad, &made));
        Some(())
    }
}

/// A template or a patch may set any field of the spec, so nothing is concluded from one.
fn reads_only_metadata(active: &ActiveRule<'_>) -> bool {
    let is_known = |variable| !matches!(variable, Variable::Path(path) | Variable::LastIndex(path) if !path.starts_with("metadata."));
    registration::variables(active.rule).all(is_known)
}
