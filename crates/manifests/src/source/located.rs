//! Objects one by one, for a caller that renders some of them into others.

use std::sync::Arc;

use fleetwarden_rules::kubernetes::ObjectId;
use serde_json::Value;

use super::SourceValue;
use super::origin::{Origin, Trace};
use super::value::SourcePart;
use crate::location::Location;
use crate::object::text;
use crate::problem::Problem;
use crate::read::{self, Dialect, Part, SourceText};
use crate::{defaults, shape};

/// A mapping that knows where it was written. Unlike a judged object, it has a Secret's values.
#[derive(Clone, Debug)]
pub struct Located {
    /// The mapping, which may be edited.
    pub value: Value,
    pub(crate) written: SourceValue,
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
            let source = SourcePart::new(&name, &text, part.helm_source());
            match part.read(Dialect::Kubectl, &mut allowance) {
                Ok(documents) => (documents.into_iter()).for_each(|document| {
                    Self::open(
                        SourceValue::new(&source, document),
                        &mut found,
                        &mut problems,
                    )
                }),
                Err(error) => problems.push(Problem::new(
                    source.locate(error.at),
                    &error.cause.to_string(),
                )),
            }
        }
        (found, problems)
    }

    fn open(written: SourceValue, found: &mut Vec<Self>, problems: &mut Vec<Problem>) {
        if shape::is_list(written.json()) {
            (written.items("/items").into_iter())
                .for_each(|item| Self::open(item, found, problems));
        } else if let Err(cause) = written.check_size() {
            problems.push(Problem::new(written.locate(""), cause));
        } else if let Ok(value @ Value::Object(_)) = serde_json::from_str(written.json()) {
            found.push(Self { value, written });
        }
    }

    /// The string at a path of keys, such as `/spec/path`, or the empty string.
    pub fn text(&self, path: &str) -> &str {
        text(&self.value, path)
    }

    /// The object's kind, namespace and name.
    pub fn id(&self) -> ObjectId {
        ObjectId::of(&self.value)
    }

    /// Where a field, such as `spec.path`, was written.
    pub fn locate(&self, field: &str) -> Location {
        self.written.locate(field)
    }

    /// The template that Helm says the object came from.
    pub fn template(&self) -> Option<&str> {
        self.written.template()
    }

    /// Makes the findings on this object point to the source that it was rendered from.
    pub fn trace_to(&mut self, origin: Origin) {
        let (object, within) = (self.id(), String::new());
        self.written.trace = Some(Arc::new(Trace {
            origin,
            object,
            within,
            setters: Vec::new(),
        }));
    }

    /// The source that the object was rendered from, once that is known.
    pub fn origin(&self) -> Option<&Origin> {
        self.written.trace.as_ref().map(|trace| &trace.origin)
    }

    /// A copy that does not keep the rest of a renderer's output in memory.
    pub fn without_output(&self) -> Self {
        Self {
            value: self.value.clone(),
            written: self.written.without_output(),
        }
    }

    /// Puts the object into a namespace, unless it names one or is cluster-scoped.
    pub fn place(&mut self, namespace: &str) {
        defaults::place(&mut self.value, namespace);
    }
}
