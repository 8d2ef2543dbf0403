//! Expands the objects that stand for many others: Argo CD's ApplicationSets, and the Flux
//! Operator's ResourceSets.

mod application_set;
mod resource_set;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use fleetwarden_manifests::{Located, Origin};
use fleetwarden_rules::kubernetes::LabelSelector;
use fleetwarden_rules::kubernetes::kinds::APPLICATION_SET;
use serde_json::Value;

use super::DeployContext;
use super::references::ReferencedObjects;
use crate::renderers::outcome::{Failure, RenderRecord, Rendered};

/// The most Applications or sets of inputs that one set may have. It is the Flux Operator's limit,
/// and it keeps a matrix of matrices from filling the memory.
const MAX_MEMBERS: usize = 10_000;

/// An ApplicationSet or a ResourceSet, in its target.
pub struct Set<'a> {
    pub context: &'a DeployContext<'a>,
    pub known: &'a ReferencedObjects,
    /// The file or folder that the target starts from.
    pub anchor: &'a Path,
    pub object: &'a Located,
}

/// Objects of one kind, by name.
type Named = BTreeMap<String, Arc<Value>>;

impl Set<'_> {
    /// The objects that the set's controller would create.
    pub fn expand(&self, record: &mut RenderRecord) -> Rendered {
        match self.object.id().is(&APPLICATION_SET) {
            true => application_set::expand(self, record),
            false => resource_set::expand(self),
        }
    }

    pub fn namespace(&self) -> &str {
        self.object.text("/metadata/namespace")
    }

    /// The objects of a kind that the set's target has rendered into the set's namespace.
    fn rendered(&self, kind: &str) -> Named {
        let known = self.known.iter();
        known
            .filter(|(found, _)| found.kind == kind && found.namespace == self.namespace())
            .map(|(found, object)| (found.name.clone(), object.clone()))
            .collect()
    }

    /// As [`Self::rendered`], with those that are written anywhere else in the repository.
    fn rendered_or_written(&self, kind: &str) -> Named {
        let definitions = &self.context.definitions;
        let mut objects = definitions.all_nearest(kind, self.namespace(), self.anchor);
        objects.extend(self.rendered(kind));
        objects
    }

    /// Reads the objects that one field of the set has produced. Findings on them point to it.
    fn read(&self, field: &str, manifests: &str) -> Rendered {
        let (mut objects, problems) = Located::read("", manifests.as_bytes());
        if let Some(problem) = problems.first() {
            let cause = format!("in the result of {field}, {}", problem.cause);
            return Err(Failure::Broken(cause));
        }
        let location = self.object.locate(field);
        for object in &mut objects {
            object.trace_to(Origin::NamedAt(location.clone()));
        }
        Ok(objects)
    }
}

/// Reads a label selector. One that is absent selects everything.
fn selector(value: &Value) -> Result<LabelSelector, Failure> {
    let invalid = |cause: String| Failure::Broken(format!("a selector is invalid: {cause}"));
    let selector: Option<LabelSelector> =
        serde_json::from_value(value.clone()).map_err(|error| invalid(error.to_string()))?;
    let selector = selector.unwrap_or_default();
    (selector.validate()).map_err(|error| invalid(error.to_string()))?;
    Ok(selector)
}

/// Whether a selector matches a mapping of labels.
fn selects(selector: &LabelSelector, labels: &Value) -> bool {
    selector.matches(|key| labels.get(key)?.as_str().map(Cow::from))
}

/// The keys and values of a mapping. Any other value has none.
fn fields(mapping: &Value) -> impl Iterator<Item = (&String, &Value)> {
    mapping.as_object().into_iter().flatten()
}

fn check_size(members: usize) -> Result<(), Failure> {
    let cause = || Failure::Broken(format!("it has more than {MAX_MEMBERS} combinations"));
    (members <= MAX_MEMBERS).then_some(()).ok_or_else(cause)
}
