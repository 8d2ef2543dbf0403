//! The types of the conditions that a HyperFleet resource can have.

/// The conditions that HyperFleet derives from all adapters, beside Reconciled. It no longer has
/// the last two.
const SUMMARIES: [&str; 3] = ["LastKnownReconciled", "Ready", "Available"];

/// Whether a resource can have a condition of this type, beside Reconciled.
pub fn is_other_condition(word: &str) -> bool {
    let adapter = word.strip_suffix("Successful");
    adapter.is_some_and(|name| !name.is_empty() && !name.contains(' ')) || is_summary(word)
}

pub fn is_summary(condition: &str) -> bool {
    SUMMARIES.contains(&condition)
}
