//! What a run found.

mod escape;

pub use escape::printable;

/// How a run ends, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    /// Everything was checked, and nothing fails.
    Passed,
    /// Everything was checked, and something fails.
    Failed,
    /// Something could not be read or checked.
    Incomplete,
}
