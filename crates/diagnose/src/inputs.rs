//! A cluster's objects as the input of `check`.

use fleetwarden_check::Config;
use fleetwarden_manifests::object::text;
use fleetwarden_manifests::{Inputs, Location, Problem, Reader, drop_managed_fields};
use fleetwarden_rules::kubernetes::kinds::{
    Kind, POD_DISRUPTION_BUDGET, SECRET, Scope, group_and_version,
};
use fleetwarden_rules::{Configured, Needs, ObjectChecks, OwnKind, Premise};
use serde::Deserialize;
use serde_json::Value;

use super::{Discovery, ObjectSource, Resource, Unread};

/// An item of a list, kept as text, which takes a tenth of the memory of a [`Value`].
#[derive(Deserialize)]
#[serde(from = "Value")]
struct Listed(Box<str>);

impl From<Value> for Listed {
    fn from(mut object: Value) -> Self {
        drop_managed_fields(&mut object);
        Self(object.to_string().as_str().into())
    }
}

/// Lists the kinds that the policies read, in one namespace or in all. A kind that cannot be listed
/// is a problem of the inputs. Each object counts as a file named `NAMESPACE/RESOURCE/NAME`.
pub fn inputs(
    source: &impl ObjectSource,
    config: &Config,
    namespace: Option<&str>,
) -> Result<Inputs, Unread> {
    let discovery = source.discover()?;
    let wanted = Vec::from_iter(config.policies().filter_map(PolicyKinds::by));
    if wanted.is_empty() {
        return Err(Unread::new(
            "anything to check",
            "the chosen policies have rules only for writes",
        ));
    }
    let read = discovery.preferred().filter(|resource| {
        (namespace.is_none() || resource.scope == Scope::Namespaced)
            && wanted.iter().any(|kinds| kinds.has(resource))
    });
    let queries = Vec::from_iter(read.map(|resource| {
        let query = known_version(discovery, resource).all().within(namespace);
        if resource.is(&SECRET) {
            query.metadata_only()
        } else {
            query
        }
    }));

    let mut reader = Reader::new("default");
    let mut unread = discovery.unread_of(|group| wanted.iter().any(|kinds| kinds.has_group(group)));
    let bulk = config.bulk();
    for (query, list) in queries.iter().zip(source.list_each(&queries)) {
        for Listed(json) in list.map_err(|error| unread.push(error)).unwrap_or_default() {
            let mut object: Value = serde_json::from_str(&json).unwrap_or_default();
            query.resource.complete(&mut object);
            bulk.drop_from(&mut object);
            add(&mut reader, &query.resource, &object);
        }
    }
    let mut inputs = reader.finish();
    let served = discovery.preferred();
    (inputs.served)
        .extend(served.map(|resource| (resource.group().to_owned(), resource.kind.clone())));
    for Unread { kind, reason } in unread {
        let cause = format!("cannot list {kind}, so this report is partial: {reason}");
        let problem = Problem::new(Location::in_file(&kind, None), &cause);
        if let Some(premise) = premise_about(&kind, &wanted) {
            inputs.doubts.add(premise, &problem);
        }
        inputs.problems.push(problem);
    }
    Ok(inputs)
}

/// The premise that cannot be trusted when this resource or API version was not listed.
fn premise_about(unlisted: &str, wanted: &[PolicyKinds]) -> Option<Premise> {
    let (group, _) = (unlisted.split_once('/')).or_else(|| {
        unlisted
            .split_once('.')
            .map(|(plural, group)| (group, plural))
    })?;
    if group == POD_DISRUPTION_BUDGET.group {
        return Some(Premise::AllBudgets);
    }
    let of_pods = |kinds: &PolicyKinds| kinds.needs == Needs::Namespace && kinds.has_group(group);
    wanted.iter().any(of_pods).then_some(Premise::AllPods)
}

fn add(reader: &mut Reader, resource: &Resource, object: &Value) {
    let [namespace, name] =
        ["/metadata/namespace", "/metadata/name"].map(|path| text(object, path));
    let file = format!("{namespace}/{resource}/{name}");
    reader.add_stored(file.trim_start_matches('/'), &format!("{object:#}"));
}

/// The newest version that the presets know, since a newer one may have moved their fields.
fn known_version<'d>(discovery: &'d Discovery, preferred: &'d Resource) -> &'d Resource {
    let known = Kind::find(preferred.group(), &preferred.kind).map(|kind| kind.api_versions);
    let served = known.unwrap_or_default().iter().rev().find_map(|version| {
        (discovery.resources.iter())
            .find(|resource| resource.api_version == *version && resource.kind == preferred.kind)
    });
    served.unwrap_or(preferred)
}

/// The kinds that one policy reads.
struct PolicyKinds {
    needs: Needs,
    presets: Vec<(String, String)>,
    own: Vec<OwnKind>,
}

impl PolicyKinds {
    fn by(policy: &Configured) -> Option<Self> {
        let (checks, registration) = (policy.name().checks(), policy.name().registration());
        let rows = registration
            .watches
            .iter()
            .map(|watch| watch.kind)
            .chain(registration.in_files);
        let rows = rows.map(|kind| (kind.group.into(), kind.name.into()));
        let groups = (registration.optional_kinds.iter()).flat_map(|kinds| &kinds.groups);
        let optional = groups
            .flat_map(|(group, kinds)| kinds.keys().map(|kind| (group.clone(), (*kind).into())));
        let lookups = registration.lookups.into_iter().map(|lookup| {
            (
                group_and_version(&lookup.api_version).0.to_owned(),
                lookup.kind,
            )
        });
        (checks.objects != ObjectChecks::None).then(|| Self {
            needs: checks.needs,
            presets: rows.chain(optional).chain(lookups).collect(),
            own: policy.own_kinds(),
        })
    }

    fn has(&self, resource: &Resource) -> bool {
        let (group, kind) = (resource.group(), &resource.kind);
        self.presets
            .iter()
            .any(|(preset_group, name)| preset_group == group && name == kind)
            || self
                .own
                .iter()
                .any(|own_kind| own_kind.matches(group, kind))
    }

    fn has_group(&self, group: &str) -> bool {
        self.presets
            .iter()
            .any(|(preset_group, _)| preset_group == group)
            || self
                .own
                .iter()
                .any(|own_kind| own_kind.matches_group(group))
    }
}
