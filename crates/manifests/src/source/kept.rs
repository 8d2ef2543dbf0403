//! Forms of a value that outlive its input, and do not keep the input's text in memory.

use std::sync::Arc;

use fleetwarden_rules::kubernetes::ObjectId;

use super::SourceValue;
use super::origin::{Origin, Trace};
use super::value::SourcePart;
use crate::read::{Document, SourceText};

impl SourceValue {
    /// A copy of the value that no longer holds the renderer's output, if it is traced to its
    /// files.
    pub fn without_output(&self) -> Self {
        match &self.trace {
            Some(trace) => self.without_text(self.json(), trace.clone()),
            None => self.clone(),
        }
    }

    /// A stand-in that is located at this one field, whichever is asked for. A value that is traced
    /// to its files stays as it is, since locating it would parse them.
    pub fn pinned_at(&self, field: &str) -> Self {
        if self.trace.is_some() {
            return self.without_output();
        }
        let trace = Trace {
            origin: Origin::NamedAt(self.locate(field)),
            object: ObjectId::default(),
            within: String::new(),
            setters: Vec::new(),
        };
        self.without_text("", Arc::new(trace))
    }

    fn without_text(&self, json: &str, trace: Arc<Trace>) -> Self {
        let template = self.template().map(|template| (template, 0));
        let source = SourcePart::new(
            &self.input().into(),
            &Arc::<SourceText>::default(),
            template,
        );
        let mut kept = Self::new(&source, Document::unmarked(json));
        (kept.quotable, kept.trace) = (self.quotable, Some(trace));
        kept
    }
}

#[cfg(test)]
mod tests {
    use super::super::{Located, Origin, SourceFile};

    #[test]
    fn a_kept_value_is_located_as_before_and_holds_no_other_text() {
        let yaml = b"kind: A\nmetadata:\n  name: a\n---\nkind: B\n";
        let mut object = Located::read("a.yaml", yaml).0.remove(0);
        let pinned = object.written.pinned_at("metadata.name");
        assert_eq!(pinned.locate(""), object.locate("metadata.name"));
        assert_eq!(pinned.json(), "");

        object.trace_to(Origin::NamedAt(
            SourceFile::new("k.yaml", Vec::new()).start(),
        ));
        let kept = object.without_output();
        assert_eq!(kept.locate("kind"), object.locate("kind"));
        assert!(
            format!("{object:?}").contains("kind: B") && !format!("{kept:?}").contains("kind: B")
        );
    }
}
