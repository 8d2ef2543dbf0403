//! The rule `protected` in CEL, so that the API server enforces it while policy-server is down.
//!
//! Each part comes from the code that the module runs for it. The live suite gives every case to
//! both, and requires the same verdict and the same message.

use super::mark::{self, CONVENTIONS, LABEL, Mark, OFF};
use super::rules::protected;
use super::settings::{ProtectEntry, ProtectionSettings};
use super::{DeletionProtection, filters, run_first};
use crate::kubernetes::kubectl;
use crate::policy::cel::{self, Cel, hole, interpolated, quote};
use crate::policy::registration::Guard;
use crate::policy::settings::Common;
use crate::upstream::role::{GroupRole, Role};

pub fn new() -> Guard {
    let refuses = Cel::all([
        filters::is_judged_deletion(),
        ProtectionSettings::honours_marks_in_cel(),
        Cel::test("variables.mark != ''"),
        Common::may_spare_in_cel::<DeletionProtection>(protected::RULE.id).negated(),
    ]);
    let cause = protected::cause(
        &hole("variables.target"),
        &hole("variables.mark"),
        &hole("variables.lost"),
    );
    let fix = run_first(&hole("variables.lift"));
    Guard {
        variables: variables(),
        allows: refuses.negated().to_string(),
        message: interpolated(&format!("[{}] {cause} {fix}", protected::RULE.id)),
    }
}

fn variables() -> Vec<(&'static str, String)> {
    let is_provider_group = GroupRole::Provider.groups().map(|provider| {
        Cel::test(format!(
            "('.' + request.kind.group).endsWith('.{}')",
            provider.group
        ))
    });
    let losses = Role::MARKED.map(|role| (role.in_cel(), quote(role.destroys())));
    vec![
        ("labels", "oldObject.metadata.?labels.orValue({})".into()),
        ("annotations", "oldObject.metadata.?annotations.orValue({})".into()),
        (
            "groupKind",
            "(request.kind.group == '' ? '' : request.kind.group + '/') + request.kind.kind".into(),
        ),
        ("isProviders", Cel::any(is_provider_group).to_string()),
        ("entry", first_entry()),
        ("mark", first_mark()),
        (
            "target",
            "request.kind.kind + ' ' +\n\
             (has(oldObject.metadata.namespace) ? oldObject.metadata.namespace + '/' : '') + oldObject.metadata.name"
                .into(),
        ),
        ("lost", cel::first_of(losses, &quote(Role::Other.destroys()))),
        ("arguments", kubectl::old_object_in_cel()),
        (
            "turnsOff",
            Cel::any([Cel::test("variables.entry >= 0"), Role::Pool.in_cel()]).to_string(),
        ),
        ("lift", unprotect_command()),
    ]
}

/// CEL for the index of the first entry of `protect` that covers the object, or -1.
fn first_entry() -> String {
    let covers = ProtectEntry::covers_in_cel();
    format!(
        "variables.labels[?'{LABEL}'].orValue('') == '{OFF}' ? -1 :\n\
         variables.settings.?protect.orValue([]).map(entry,\n{covers}\n).indexOf(true)"
    )
}

/// CEL for the description of the first of [`mark::all`], or an empty string.
fn first_mark() -> String {
    let carried = CONVENTIONS.iter().map(|mark| {
        let words = quote(&Mark::Carried(mark).to_string());
        (mark.is_on_in_cel("oldObject"), words)
    });
    let setting = interpolated(&mark::setting(hole("string(variables.entry)")));
    let by_setting = (Cel::test("variables.entry >= 0"), setting);
    cel::first_of(carried.chain([by_setting]), "''")
}

/// [`mark::unprotect_command`] in CEL.
fn unprotect_command() -> String {
    let arguments = &hole("variables.arguments");
    let removals = CONVENTIONS.iter().map(|mark| {
        let is_kept = (mark.key == LABEL).then(|| Cel::test("!variables.turnsOff"));
        let is_needed = Cel::all(is_kept.into_iter().chain([mark.is_on_in_cel("oldObject")]));
        (is_needed, mark.removal(arguments))
    });
    let label = (
        Cel::test("variables.turnsOff"),
        mark::set_label(arguments, OFF),
    );
    let commands = (removals.chain([label]))
        .map(|(is_needed, command)| format!("({is_needed}) ? {} : ''", interpolated(&command)));
    let commands = Vec::from_iter(commands).join(",\n");
    format!("[\n{commands}\n].filter(command, command != '').join(' && ')")
}
