//! Policy `deletion-protection`: a marked object is not deleted, nor what it would go with.
//!
//! `mark` says what is protected, `item` what the rules need to know of an object, and `inventory`
//! finds the others. `passes` has the deletions that are never judged.

mod inventory;
mod item;
mod mark;
mod passes;
mod registration;
mod role;
mod rules;
mod settings;

use self::{inventory::Inventory, item::Item, role::Role, settings::ProtectionSettings};
use crate::{
    admission::{
        object::Object,
        request::{Operation, Request},
    },
    policy::{
        Rules,
        finding::{Explanation, Fault, Rule},
        own_kind::OwnKind,
        registration::Registration,
        settings::{Settings, slips},
        world::World,
    },
    value::{invalid::Invalid, json::Json},
};

/// The policy that refuses the deletion of what someone has marked as protected.
#[derive(Clone, Copy, Debug)]
pub struct DeletionProtection;

impl Rules for DeletionProtection {
    const NAME: &str = "deletion-protection";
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

    fn registration() -> Registration {
        registration::of_presets()
    }

    fn validate(settings: &Settings<ProtectionSettings>) -> Result<(), Invalid> {
        settings.own.validate()
    }

    /// A test with no value must not come to protect everything.
    fn narrow(settings: &mut Settings<ProtectionSettings>, written: Json<'_>) -> Vec<Invalid> {
        let entries = written.get("protect").unwrap_or_default();
        let tests = ["kinds", "namespaces", "names", "selector"];
        let slips = slips::drop_blank(&mut settings.own.protect, entries, &tests);
        slips.into_iter().map(|it| it.within("protect")).collect()
    }

    fn judge(
        request: &Request<'_>,
        settings: &Settings<ProtectionSettings>,
        world: &dyn World,
    ) -> Vec<Fault> {
        let (kind, settings) = (&request.kind, &settings.own);
        let stored = request.old.as_ref().unwrap_or(&request.object);
        if request.operation == Operation::Create
            || !request.sub_resource.is_empty()
            || stored.is_terminating()
            || !Role::of(&kind.group, &kind.name).is_watched(kind, settings)
        {
            return Vec::new();
        }
        let item = |object| Item::new(&kind.group, &kind.name, object, settings);
        let inventory = Inventory::new(settings, world);
        let write = Write {
            request,
            target: &item(stored),
            inventory: &inventory,
        };
        let mut faults = match request.operation {
            Operation::Update => rules::on_update(&write, &item(&request.object)),
            _ if passes::always(request) => return Vec::new(),
            _ => rules::on_delete(&write),
        };
        if request.operation == Operation::Delete {
            faults.extend(mark::misspelt(stored));
        }
        faults.extend(inventory.failure());
        faults
    }

    /// A file deletes nothing, but its label may be one that would protect nothing.
    fn survey(
        objects: &[Object<'_>],
        settings: &Settings<ProtectionSettings>,
        _: &dyn World,
    ) -> Vec<(usize, Fault)> {
        let in_vain = |(index, object): (usize, &Object<'_>)| {
            object.label(mark::LABEL).filter(|it| it != mark::OFF)?;
            let kind = Request::offline(object).kind;
            let role = Role::of(&kind.group, &kind.name);
            if role == Role::Machine || role.is_watched(&kind, &settings.own) {
                return Some((index, mark::misspelt(object)?));
            }
            let reason =
                "its label protects nothing until deletion-protection's `watch` names its kind";
            Some((index, Fault::not_judged(reason)))
        };
        objects.iter().enumerate().filter_map(in_vain).collect()
    }
}

/// A request, with the stored object that it is about.
struct Write<'a> {
    request: &'a Request<'a>,
    target: &'a Item,
    inventory: &'a Inventory<'a>,
}

impl Write<'_> {
    /// The fault of a rule that denies for the sake of `protected`.
    fn refusal(&self, rule: &Rule, cause: String, protected: &Item) -> Fault {
        let fix = match self.request.user {
            Some(_) => format!(
                "To do this on purpose, first run: {}",
                mark::lift(protected)
            ),
            // A step between two revisions.
            None => format!(
                "To do this on purpose, first {} in a change of its own.",
                mark::lift_in_file(protected)
            ),
        };
        rule.fault(cause, fix)
    }
}
