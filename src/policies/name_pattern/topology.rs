//! The names that a Cluster's ClusterClass will derive, judged when the Cluster is written.
//!
//! The controller that makes those objects is denied too, but then the Cluster has its name for good.

use super::derive::View;
use super::fields::{Fields, generated};
use super::inspect::{Active, BadName, inspect};
use super::rule::OWN_NAME;
use super::settings::{self, NameSettings};
use super::standing::Standing;
use super::word::{RANDOM, Word};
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
    let has_news = match &known {
        Some(known) => pool_names(cluster).iter().any(|it| !known.contains(it)),
        // With these set, its objects are there already, and are judged themselves.
        None => CLUSTER_PARTS
            .iter()
            .all(|it| cluster.at(it).is_ok_and(Json::is_null)),
    };
    let Some((namespace, name)) = class_of(cluster).filter(|_| has_news) else {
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
    let class = Json::parse(&reply).and_then(|it| it.get("spec"));
    let class = class.map_err(|error| lookup.unreadable(error))?;

    let mut planned = Planned::pools(class, cluster);
    match &known {
        Some(known) => planned.retain(|it| {
            it.pool
                .as_ref()
                .is_some_and(|it| !known.iter().any(|name| *name == it.name))
        }),
        None => planned.append(&mut Planned::parts(class)),
    }
    let plan = Plan {
        cluster: &Fields::new(cluster, &request.kind, None).name,
        namespace: &cluster.namespace,
        class: &name,
        standing: match known {
            Some(_) => Standing::Edited,
            None => Standing::of(request),
        },
        settings,
    };
    let judge = |it| {
        let unknown = || {
            not_judged(
                request,
                format!("a naming template of {name} does more than fill in fields"),
            )
        };
        plan.faults(it).unwrap_or_else(unknown)
    };
    Ok(planned.iter().flat_map(judge).collect())
}

fn not_judged(request: &Request<'_>, reason: String) -> Vec<Fault> {
    let fault = Fault::not_checked(reason).at("spec.topology");
    Vec::from_iter((request.phase == Phase::Offline).then_some(fault))
}

struct Plan<'a> {
    cluster: &'a str,
    namespace: &'a str,
    class: &'a str,
    standing: Standing,
    settings: &'a Settings<NameSettings>,
}

impl Plan<'_> {
    /// `None` if its name cannot be told.
    fn faults(&self, planned: &Planned<'_>) -> Option<Vec<Fault>> {
        let mut faults = Vec::new();
        self.inspect(planned, self.cluster, &mut |bad, made| {
            let field = planned.pool.as_ref().map_or(OWN_NAME, |it| &it.field);
            faults
                .push(report::of_topology(bad, made, self.class, self.fix(planned, bad)).at(field));
        })?;
        Some(faults)
    }

    fn fix(&self, planned: &Planned<'_>, bad: &BadName<'_>) -> report::Fix {
        if self.standing == Standing::Existing {
            return report::Fix::KeepTheName;
        }
        let is_cured_at = |length: &usize| {
            let mut is_cured = true;
            let shorter = "a".repeat(*length);
            self.inspect(planned, &shorter, &mut |it, _| {
                is_cured &= it.rule.id != bad.rule.id
            });
            is_cured
        };
        let length = self.cluster.len().min(64);
        let is_too_long = !placeholder::is_open(self.cluster) && !is_cured_at(&length);
        let longest = is_too_long
            .then(|| (1..length).rev().find(is_cured_at))
            .flatten();
        report::Fix::Rename(match (&planned.pool, longest) {
            (Some(_), _) if self.standing.may_be_new() => {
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
        visit: &mut dyn FnMut(&BadName<'_>, &Fields<'_>),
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
        rules.retain(|it| it.is_preset() && (planned.spec.is_some() || reads_only_metadata(it)));
        let made = Fields::new(&object, &request.kind, Some(cluster));
        let found = inspect(&View::of(&made), &rules);
        found.bad.iter().for_each(|bad| visit(bad, &made));
        Some(())
    }
}

/// A template or a patch may set any field of the spec, so nothing is concluded from one.
fn reads_only_metadata(active: &Active<'_>) -> bool {
    let is_known = |word| !matches!(word, Word::Path(path) if !path.starts_with("metadata."));
    registration::words(active.rule).all(is_known)
}
