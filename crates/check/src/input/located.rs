//! Objects one by one, for a caller that renders some of them into others.

use std::sync::Arc;

use serde_json::Value;

use super::origin::{Origin, Trace};
use super::source::Source;
use super::{BlindSpot, Inputs, Role, SourceValue, Vars, classify};
use crate::object::text;
use crate::read::{self, Dialect, Part, SourceText};
use crate::report::{Location, Problem, Reason, Unjudged};
use crate::{ObjectId, defaults};

/// A mapping that knows where it was written. Unlike a judged object, it has a Secret's values.
#[derive(Clone, Debug)]
pub struct Located {
    /// The mapping, which may be edited.
    pub value: Value,
    pub(super) written: SourceValue,
}

/// The workloads whose budget may be in something that was not rendered.
#[derive(Clone, Debug, Default)]
pub struct Reach {
    /// None if they may be in any.
    pub namespace: Option<String>,
    /// If there are any, only a workload with one of these in its name, or as a label's value.
    pub names: Vec<String>,
}

impl Located {
    /// The mappings in a file, with lists opened, and what could not be read.
    pub fn read(name: &str, bytes: &[u8]) -> (Vec<Self>, Vec<Problem>) {
        let (mut found, mut problems) = (Vec::new(), Vec::new());
        let text = match SourceText::decode(bytes) {
            Ok(text) => Arc::new(text),
            Err(error) => {
                let location = Location::in_file(name, Some(error.position));
                return (found, vec![Problem::new(location, &error.cause)]);
            }
        };
        let (name, mut allowance) = (name.into(), read::alias_allowance(&text));
        for part in Part::split(text.as_str()) {
            let source = Source::new(&name, &text, part.helm_source());
            match part.read(Dialect::Kubectl, &mut allowance) {
                Ok(documents) => (documents.into_iter()).for_each(|it| {
                    Self::open(SourceValue::new(&source, it), &mut found, &mut problems)
                }),
                Err(error) => problems.push(Problem::new(source.locate(error.at), &error.cause)),
            }
        }
        (found, problems)
    }

    fn open(written: SourceValue, found: &mut Vec<Self>, problems: &mut Vec<Problem>) {
        if classify::is_list(written.json()) {
            (written.items("/items").into_iter()).for_each(|it| Self::open(it, found, problems));
        } else if let Err(cause) = written.check_size() {
            problems.push(Problem::new(written.locate(""), cause));
        } else if let Ok(value @ Value::Object(_)) = serde_json::from_str(written.json()) {
            found.push(Self { value, written });
        }
    }

    /// The string at a path of keys, such as `/spec/path`, or nothing.
    pub fn text(&self, path: &str) -> &str {
        text(&self.value, path)
    }

    /// Its kind, namespace and name.
    pub fn id(&self) -> ObjectId {
        ObjectId::of(&self.value)
    }

    /// Where a field, such as `spec.path`, was written.
    pub fn locate(&self, field: &str) -> Location {
        self.written.locate(field)
    }

    /// The template that Helm says it came from.
    pub fn template(&self) -> Option<&str> {
        self.written.template()
    }

    /// Has what is reported on it point to where it was made from.
    pub fn trace_to(&mut self, origin: Origin) {
        let (object, within) = (self.id(), String::new());
        self.written.trace = Some(Arc::new(Trace {
            origin,
            object,
            within,
        }));
    }

    /// What it was made from, once that is known.
    pub fn origin(&self) -> Option<&Origin> {
        self.written.trace.as_ref().map(|it| &it.origin)
    }

    /// A copy that does not keep the rest of a renderer's output in memory.
    pub fn without_output(&self) -> Self {
        Self {
            value: self.value.clone(),
            written: self.written.without_output(),
        }
    }

    /// Puts it into a namespace, unless it names one or its kind has none.
    pub fn place(&mut self, namespace: &str) {
        defaults::place(&mut self.value, namespace);
    }
}

impl Inputs {
    /// Adds a rendered object. `vars` are those that it was filled with, for the objects inside it.
    pub fn add_rendered(&mut self, object: Located, vars: &Vars) {
        let Located { value, written } = object;
        let outer = (std::mem::replace(&mut self.vars, vars.clone()), self.role);
        self.role = Role::Deployed;
        if !self.skip_encrypted(&written, false)
            && let Some(manifest) = self.manifest_of(value, written)
        {
            self.add_manifest(manifest);
        }
        (self.vars, self.role) = outer;
    }

    /// Adds a budget that another target brings to the same cluster. It is not judged, and a workload
    /// that it covers is listed as not judged in place of `missing-budget`.
    pub fn add_neighbour(&mut self, budget: Located) {
        let manifest = self.manifest_of(budget.value, budget.written);
        self.neighbours.extend(manifest);
    }

    /// Says that what an object deploys is seen to elsewhere, so that it is not listed as not judged.
    pub fn mark_rendered(&mut self, deployer: ObjectId) {
        self.rendered.insert(deployer);
    }

    /// Lists something as not judged, and with it each `missing-budget` that it may answer.
    pub fn leave_unrendered(
        &mut self,
        object: ObjectId,
        location: Location,
        reason: &str,
        reach: Vec<Reach>,
    ) {
        self.blind_spots
            .extend(reach.into_iter().map(|reach| BlindSpot {
                cluster: None,
                reach,
                location: location.clone(),
            }));
        let reason = Reason::Unrendered(reason.to_owned());
        self.unjudged.push(Unjudged {
            object,
            location,
            reason,
        });
    }

    /// Records that something at this place could not be checked.
    pub fn add_problem_at(&mut self, location: Location, cause: &str) {
        self.problems.push(Problem::new(location, cause));
    }
}

impl Reach {
    /// Whether a workload, given as JSON, is one of them.
    pub(crate) fn has(&self, workload: &Value) -> bool {
        let id = ObjectId::of(workload);
        let labels = ["/metadata/labels", "/spec/template/metadata/labels"];
        let labels = labels
            .iter()
            .filter_map(|it| workload.pointer(it)?.as_object());
        let values = Vec::from_iter(labels.flat_map(|it| it.values()));
        let is_named =
            |name: &String| id.name.contains(name) || values.iter().any(|it| *it == name);
        self.namespace.as_ref().is_none_or(|it| *it == id.namespace)
            && (self.names.is_empty() || self.names.iter().any(is_named))
    }
}
