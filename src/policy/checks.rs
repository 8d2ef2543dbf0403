//! What a policy checks outside the API server, and what it needs for that.
//!
//! A program that checks files reads these declarations, and so needs to know no policy by name.

/// A policy's declaration of the inputs that it checks, beside admission requests.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Checks {
    /// The objects that the policy checks as they stand, in a file or in a cluster.
    pub objects: ObjectChecks,
    /// What the policy checks in the writes that lead from one revision of some files to the next.
    pub changes: ChangeChecks,
    /// The other objects that a verdict on one object depends on.
    pub needs: Needs,
    /// Whether each finding quotes the bad name in its cause, so that a different cause means a
    /// different fault. Other causes quote numbers and times, which may change while the fault
    /// stays.
    pub quotes_names: bool,
    /// The rules whose cause quotes a condition's message, which a report shows whole.
    pub rules_quoting_messages: &'static [&'static str],
    /// The rules that nearly every object breaks. A text report shows their warnings as one, last.
    pub grouped_rules: &'static [&'static str],
    /// Whether a finding on an object from a Helm chart says to make the change in that chart.
    pub points_to_chart: bool,
}

impl Checks {
    /// A policy that checks writes, and no object at rest.
    pub(crate) const WRITES: Self = Self {
        objects: ObjectChecks::None,
        changes: ChangeChecks::Writes,
        needs: Needs::Nothing,
        quotes_names: false,
        rules_quoting_messages: &[],
        grouped_rules: &[],
        points_to_chart: false,
    };
}

/// The objects at rest that a policy has rules for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ObjectChecks {
    /// The policy has no rule for objects at rest.
    None,
    /// The objects of the kinds in its registration and its settings.
    OwnKinds,
    /// The objects of those kinds, and every object that is being deleted.
    OwnKindsAndTerminating,
}

/// What a policy makes of the writes between two revisions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChangeChecks {
    /// The policy is not asked, since the new revision alone shows all of its findings.
    None,
    /// The policy is asked only whether an update worsens a fault that the old revision had.
    Worsening,
    /// The policy's findings on each update and deletion are reported.
    Writes,
    /// Findings are reported as for `Writes`. An object that remains also counts as checked, since
    /// it was not deleted.
    Deletions,
}

/// The objects that a policy needs beside the one that it judges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Needs {
    /// The policy needs no other objects, or names the one that it lacks in each case.
    Nothing,
    /// The policy needs all the objects of its kinds in the same namespace.
    Namespace,
    /// The policy needs the objects that are linked to the one that it judges, as [`Links`]
    /// describes.
    LinkedObjects,
}

/// The objects that can matter to a policy which lists whole kinds, and then follows the references
/// between their objects.
pub trait Links {
    /// Whether objects of this kind can matter.
    fn follows(&self, group: &str, kind: &str) -> bool;

    /// The group and kind of each CRD whose deletion would delete or damage `object`, which is
    /// given as JSON. The damage may also come through a linked object.
    fn kinds_needed_by(&self, object: &str) -> Vec<(String, String)>;
}
