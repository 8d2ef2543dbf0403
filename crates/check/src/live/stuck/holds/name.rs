//! Names that the cloud refuses, on a delete as on a create.

use std::collections::HashMap;

use fleetwarden_rules::{Finding, Level, PolicyName, Timestamp};
use serde_json::json;

use super::last_words;
use crate::live::Source;
use crate::live::stuck::cause::{Cause, Reason};
use crate::live::stuck::item::Item;
use crate::live::stuck::objects::Objects;
use crate::world::OfflineWorld;
use crate::{Clock, Cluster, ObjectId};

/// What `name-pattern`'s presets would have denied, had each object been new.
pub struct Refusals(HashMap<ObjectId, Finding>);

impl Refusals {
    pub fn among<S: Source>(objects: &Objects<'_, S>, now: Timestamp) -> Self {
        let registration = PolicyName::NamePattern.registration();
        let known = objects.items.values().filter(|it| {
            it.id.group.contains('.') && registration.knows(&it.id.group, &it.id.kind)
        });
        let mut cluster = Cluster::default();
        for item in known {
            let mut new = item.value.clone();
            json_patch::merge(&mut new, &json!({"metadata": {"deletionTimestamp": null}}));
            cluster.store(&new);
        }
        let (ids, texts): (Vec<_>, Vec<_>) = cluster.iter().unzip();
        let world = OfflineWorld {
            cluster: &cluster,
            clock: Clock::Present(now),
        };
        let findings = PolicyName::NamePattern
            .load("{}")
            .map(|it| it.survey(&texts, &world));
        let refused = ids
            .into_iter()
            .zip(findings.unwrap_or_default())
            .filter_map(|(id, findings)| {
                let is_refusal =
                    |it: &Finding| it.level == Level::Deny && it.rule != Finding::MALFORMED_FIELD;
                Some((id.clone(), findings.into_iter().find(is_refusal)?))
            });
        Self(refused.collect())
    }

    pub fn cause(&self, item: &Item) -> Option<Cause> {
        let Finding { rule, cause, .. } = self.0.get(&item.id)?;
        let message = format!(
            "The cloud refuses its name, so no retry can succeed: [{rule}] {cause}{}",
            last_words(item)
        );
        let fix = "Nothing can have been made under that name. Delete in the cloud what else was made for it.";
        Some(Cause::new(&item.id, Reason::NameRefused, message, fix).or_let_go(item))
    }
}
