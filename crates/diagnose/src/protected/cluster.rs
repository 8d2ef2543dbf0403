//! The protection that a live cluster has installed, and the objects that it is about.

use fleetwarden_check::Cluster;
use fleetwarden_rules::kubernetes::kinds::{
    CUSTOM_RESOURCE_DEFINITION, VALIDATING_ADMISSION_POLICY_BINDING,
};
use fleetwarden_rules::{Overview, Protection, Timestamp};
use serde_json::Value;

use super::{POLICY, load, overview, why_not_enforced};
use crate::installed::Installed;
use crate::metadata::PartialObjectMetadata;
use crate::{ObjectSource, Query, Unread};

/// The policy `deletion-protection`, as it is installed in a cluster.
pub struct Installation {
    pub protection: Protection,
    /// Why no mark holds at all, if that is so.
    pub not_enforced: Option<String>,
    /// Whether the API server has its own rule for marked objects.
    pub has_guard: bool,
}

pub struct Survey {
    pub overview: Overview,
    /// The kinds that could not be listed.
    pub unread: Vec<Unread>,
}

impl Installation {
    pub fn read(source: &impl ObjectSource) -> Result<Self, Unread> {
        let policies = Installed::all(source)?;
        let ours = policies
            .iter()
            .filter(|installed| installed.policy == POLICY);
        // If an old policy object is left beside its replacement, the stricter one decides.
        let installed = ours.max_by_key(|installed| (installed.is_active(), installed.stage()));
        let protection = load(&installed.map_or("{}".into(), Installed::settings))?;
        let not_enforced = match installed {
            None => Some(format!("{POLICY} is not installed")),
            Some(installed) if !installed.is_active() => Some(format!("{POLICY} is not active")),
            Some(installed) => why_not_enforced(&protection, installed.stage()),
        };
        let bindings = Query::all(&VALIDATING_ADMISSION_POLICY_BINDING).metadata_only();
        let is_guard = |binding: &PartialObjectMetadata| {
            binding.metadata.labels.get("app.kubernetes.io/component") == Some(POLICY.as_str())
        };
        Ok(Self {
            has_guard: installed.is_some() && source.list(bindings)?.iter().any(is_guard),
            protection,
            not_enforced,
        })
    }

    /// Lists every kind on which a mark counts.
    pub fn survey(&self, source: &impl ObjectSource, now: Timestamp) -> Result<Survey, Unread> {
        let discovery = source.discover()?;
        let marked = (discovery.preferred()).filter(|resource| {
            self.protection
                .honours_marks_on(resource.group(), &resource.kind)
        });
        let queries = Vec::from_iter(marked.map(|resource| {
            match Protection::reads_spec_of(resource.group(), &resource.kind) {
                true => resource.all(),
                false => resource.all().metadata_only(),
            }
        }));
        let registration = POLICY.registration();
        let mut unread = discovery.unread_of(|group| {
            (registration.watches.iter()).any(|watch| watch.kind.group == group)
        });
        let mut cluster = Cluster::default();
        for (query, list) in queries.iter().zip(source.list_each::<Value>(&queries)) {
            for mut object in list.map_err(|error| unread.push(error)).unwrap_or_default() {
                query.resource.complete(&mut object);
                cluster.store(&object);
            }
        }
        let mut overview = overview(&self.protection, &cluster, now);
        // A provider needs only some of the CRDs that it may use.
        overview.unguarded.retain(|id| {
            !id.is(&CUSTOM_RESOURCE_DEFINITION)
                || !unread.is_empty()
                || cluster.object(id).is_some()
        });
        Ok(Survey { overview, unread })
    }
}
