//! Policy `deletion-protection` refuses to delete a marked object, or anything whose deletion would
//! take it along.
//!
//! `mark` says what is protected, and `summary` holds what the rules need to know of an object.
//! `inventory` finds the other objects, and `cascade` follows a deletion through them. `filters`
//! picks out the writes that are never judged, and `guard` is the API server's own rule.

mod cascade;
mod dropped;
mod filters;
mod guard;
mod inventory;
mod mark;
mod overview;
mod registration;
mod role;
mod rules;
mod settings;
mod summary;

use self::inventory::Inventory;
pub use self::overview::{Overview, Protected, Protection, Unprotected};
pub use self::rules::DESTROYING_RULES;
use self::settings::ProtectionSettings;
use self::summary::ObjectSummary;
use crate::admission::request::{Operation, Request};
use crate::kubernetes::{Object, ObjectId};
use crate::policy::Rules;
use crate::policy::checks::{ChangeChecks, Checks, Links, Needs};
use crate::policy::finding::{Explanation, Fault, Rule};
use crate::policy::own_kind::OwnKind;
use crate::policy::registration::Registration;
use crate::policy::settings::{Settings, slips};
use crate::policy::world::World;
use crate::value::invalid::Invalid;
use crate::value::json::Json;

/// The policy that refuses the deletion of what someone has marked as protected.
#[derive(Clone, Copy, Debug)]
pub struct DeletionProtection;

impl Rules for DeletionProtection {
    const NAME: &str = "deletion-protection";
    const CHECKS: Checks = Checks {
        changes: ChangeChecks::Deletions,
        needs: Needs::LinkedObjects,
        ..Checks::WRITES
    };
    const GUARDS_DELETIONS: bool = true;
    type Settings = ProtectionSettings;

    fn rule_ids(_: &ProtectionSettings) -> Vec<&str> {
        rules::ALL.iter().map(|rule| rule.id).collect()
    }

    fn explain(_: &ProtectionSettings) -> Vec<Explanation> {
        rules::ALL.iter().map(Rule::explain).collect()
    }

    fn own_kinds(settings: &ProtectionSettings) -> Vec<OwnKind> {
        settings.own_kinds()
    }

    fn links(settings: &ProtectionSettings) -> Option<&dyn Links> {
        Some(settings)
    }

    fn registration() -> Registration {
        registration::of_presets()
    }

    fn validate(settings: &Settings<ProtectionSettings>) -> Result<(), Invalid> {
        settings.own.validate()
    }

    /// Drops each entry with a blank criterion, which would otherwise protect everything.
    fn narrow(settings: &mut Settings<ProtectionSettings>, written: Json<'_>) -> Vec<Invalid> {
        let entries = written.get("protect").unwrap_or_default();
        let criteria = ["kinds", "namespaces", "names", "selector"];
        let slips = slips::drop_blank(&mut settings.own.protect, entries, &criteria);
        slips
            .into_iter()
            .map(|slip| slip.within("protect"))
            .collect()
    }

    fn judge(
        request: &Request<'_>,
        settings: &Settings<ProtectionSettings>,
        world: &dyn World,
    ) -> Vec<Fault> {
        let (kind, own) = (&request.kind, &settings.own);
        let stored = request.old.as_ref().unwrap_or(&request.object);
        if !request.sub_resource.is_empty() || stored.is_terminating() {
            return Vec::new();
        }
        let summarise = |object| ObjectSummary::new(&kind.group, &kind.name, object, own);
        let inventory = Inventory::new(settings, world);
        let write = WriteContext {
            request,
            target: &summarise(stored),
            inventory: &inventory,
            settings: own,
        };
        match request.operation {
            Operation::Delete if filters::is_always_allowed(request) => Vec::new(),
            Operation::Delete => rules::on_delete(&write),
            _ if write.honours_marks() => {
                rules::on_create_or_update(&write, &summarise(&request.object))
            }
            _ => Vec::new(),
        }
    }

    /// Checks only the labels, since a file deletes nothing. Admission may refuse a label or ignore
    /// it.
    fn survey(
        objects: &[Object<'_>],
        settings: &Settings<ProtectionSettings>,
        _: &dyn World,
    ) -> Vec<(usize, Fault)> {
        let check_label = |(index, object): (usize, &Object<'_>)| {
            object
                .label(mark::LABEL)
                .filter(|value| value != mark::OFF)?;
            let kind = Request::offline(object).kind;
            if settings.own.overlooks_marks_on(&kind.group, &kind.name) {
                return Some((index, Fault::not_checked(UNWATCHED)));
            }
            Some((index, mark::misspelt(object)?))
        };
        objects.iter().enumerate().filter_map(check_label).collect()
    }
}

/// The reason why the label has no effect on a kind that is not watched.
const UNWATCHED: &str =
    "its label protects nothing until deletion-protection's `watch` names its kind";

/// A request, with the object that it is about: the stored one, if there is one.
struct WriteContext<'a> {
    request: &'a Request<'a>,
    target: &'a ObjectSummary,
    inventory: &'a Inventory<'a>,
    settings: &'a ProtectionSettings,
}

impl WriteContext<'_> {
    fn honours_marks(&self) -> bool {
        let ObjectId { group, kind, .. } = &self.target.id;
        self.settings.honours_marks_on(group, kind)
    }

    /// The fault of a rule that denies until the protection of `protected` is removed.
    fn refusal(&self, rule: &Rule, cause: String, protected: &ObjectSummary) -> Fault {
        let fix = match self.request.user {
            Some(_) => run_first(&mark::unprotect_command(protected)),
            // A request without a user stands for a change between two revisions.
            None => edit_first(&mark::unprotect_edit(protected)),
        };
        rule.fault(cause, fix)
    }
}

fn run_first(command: &str) -> String {
    format!("To do this on purpose, first run: {command}")
}

fn edit_first(edit: &str) -> String {
    format!("To do this on purpose, first {edit} in a change of its own.")
}
