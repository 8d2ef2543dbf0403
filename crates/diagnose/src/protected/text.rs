//! The protected objects as a table, and then each gap with its repair.

use fleetwarden_manifests::text::{count, headed, printable};
use fleetwarden_rules::Protection;
use fleetwarden_rules::kubernetes::kubectl;

use super::{Listing, Located};

pub(super) fn of(listing: &Listing) -> String {
    let sections = [
        protected(listing),
        unprotected(listing),
        gaps(listing),
        unguarded(&listing.unguarded),
    ];
    let sections = sections.into_iter().filter(|section| !section.is_empty());
    String::from_iter(sections.map(|section| section + "\n")) + &summary(listing)
}

fn name(Located { target, object }: &Located) -> String {
    match target {
        Some(target) => format!("{object} in {target}"),
        None => object.to_string(),
    }
}

fn protected(listing: &Listing) -> String {
    let rows = listing.protected.iter().map(|row| {
        let outage = if row.holds_in_outage { "holds" } else { "open" };
        [name(&row.located), outage.to_owned(), row.why.clone()]
    });
    let title = if listing.not_enforced.is_some() {
        "MEANT TO BE PROTECTED"
    } else {
        "PROTECTED"
    };
    headed([title, "IN AN OUTAGE", "WHY"], rows.collect())
}

fn unprotected(listing: &Listing) -> String {
    let rows = listing.unprotected.iter().map(|row| {
        let why = row
            .despite_mark
            .as_deref()
            .unwrap_or("no label or setting protects it");
        [name(&row.located), why.to_owned()]
    });
    headed(["NOT PROTECTED", "WHY"], rows.collect())
}

fn gaps(listing: &Listing) -> String {
    let weaknesses = listing
        .protected
        .iter()
        .filter_map(|row| row.weakness.clone());
    let idle = (listing.idle_entries.iter()).map(|index| {
        format!("The setting protect[{index}] matches nothing that was read. Check its kinds, globs and selector.")
    });
    let lines = weaknesses.chain(idle);
    lines
        .map(|line| format!("{}\n", printable(&line)))
        .collect()
}

/// Prints one command for each target and kind.
fn unguarded(objects: &[Located]) -> String {
    let alike = objects.chunk_by(|left, right| {
        (&left.target, &left.object.kind) == (&right.target, &right.object.kind)
    });
    let commands = String::from_iter(alike.filter_map(|objects| {
        let Located { target, object } = objects.first()?;
        let names = objects
            .iter()
            .map(|located| kubectl::shell_word(&located.object.name));
        let arguments = format!(
            "{} {}",
            object.kind.to_lowercase(),
            Vec::from_iter(names).join(" ")
        );
        let place = target.as_ref().map(|target| format!("  # {target}"));
        let line = Protection::marking(&arguments) + &place.unwrap_or_default();
        Some(format!("  {}\n", printable(&line)))
    }));
    if commands.is_empty() {
        return commands;
    }
    format!(
        "While policy-server is down, these Namespaces and CRDs can be deleted, and take protected objects along. To guard them:\n{commands}"
    )
}

fn summary(listing: &Listing) -> String {
    let (protected, unprotected) = (listing.protected.len(), listing.unprotected.len());
    match &listing.not_enforced {
        Some(why) => format!("Do not count on this protection: {why}.\n"),
        None => format!(
            "{} protected, {unprotected} not\n",
            count(protected, "object")
        ),
    }
}
