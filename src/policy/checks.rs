//! What a policy checks outside the API server, and what it needs for that.
//!
//! A program that checks files reads these declarations, and so needs to know no policy by name.

/// A policy's declaration of the inputs that it checks, beside admission requests.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Checks {
    /// The objects that it checks as they stand, in a file or in a cluster.
    pub objects: ObjectChecks,
    /// What it checks of the writes that lead from one revision of some files to the next.
    pub changes: ChangeChecks,
    /// The other objects that a verdict on one object depends on.
    pub needs: Needs,
    /// Whether each finding is about a name that its cause quotes. Another bad name is then another
    /// fault, while other findings quote numbers and times that may change.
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
    /// It has no such rule.
    None,
    /// The objects of the kinds in its registration and its settings.
    OwnKinds,
    /// Those, and every object that is being deleted.
    OwnKindsAndTerminating,
}

/// What a policy makes of the writes between two revisions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChangeChecks {
    /// It is not asked, since the new revision shows all that it has to say.
    None,
    /// It is asked only whether an update makes a fault worse that the old revision had.
    Worsening,
    /// Its findings on each update and deletion are reported.
    Writes,
    /// As `Writes`. An object that is still there also counts as checked, since it was not deleted.
    Deletions,
}

/// The objects that a policy needs beside the one that it judges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Needs {
    /// It needs none, or says of each object which other one it lacks.
    Nothing,
    /// It needs all the objects of its kinds in the same namespace.
    Namespace,
    /// It needs the objects that are linked to the one that it judges, as [`Links`] describes.
    LinkedObjects,
}

/// The objects that can matter to a policy which lists whole kinds, and then follows the references
/// between their objects.
pub trait Links {
    /// Whether objects of this kind can matter.
    fn follows(&self, group: &str, kind: &str) -> bool;

    /// The group and kind of each CRD whose deletion takes or damages an object, which is given as
    /// JSON. The object may also suffer through another object that it is linked to.
    fn kinds_needed_by(&self, object: &str) -> Vec<(String, String)>;
}
