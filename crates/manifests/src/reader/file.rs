//! Splits a file into its documents, and has each of them classified.

use std::sync::Arc;

use fleetwarden_rules::kubernetes::ObjectId;

use super::usage::ParsedSize;
use super::{Classifier, is_encrypted};
use crate::inputs::Role;
use crate::location::Location;
use crate::read::{
    self, Cause, Dialect, ErrorAt, Limit, MAX_OBJECTS, Part, Piece, PieceKind, SourceText,
};
use crate::shape;
use crate::source::{SourcePart, SourceValue};
use crate::unjudged::{Reason, Unjudged};

/// Every file that we judge has one of these words.
const KEYWORDS: [&str; 4] = ["apiVersion", "kind", "post_actions", "observed_generation"];

impl Classifier<'_> {
    /// Reads a file or a piece of one. Tells whether it gave an object, a request or a problem.
    pub(super) fn read(&mut self, name: &str, piece: Piece<'_>) -> bool {
        let whole_file = || Location::in_file(name, None);
        if self.usage.stops_at(self.inputs, whole_file) {
            return true;
        }
        if is_encrypted(piece.bytes) {
            self.list_encrypted(whole_file());
            return true;
        }
        let text = match SourceText::decode(piece.bytes) {
            Ok(text) => Arc::new(text.after_lines(piece.lines_before)),
            Err(mut error) => {
                error.position.line += piece.lines_before;
                let location = Location::in_file(name, Some(error.position));
                self.lose(None, location, error.cause);
                return true;
            }
        };
        // Unread fields are dropped only from the items of a large dump.
        self.bulk.take_if(|_| piece.kind != PieceKind::Item);
        let (count, size) = (self.usage.count(self.inputs), self.usage.parsed);
        self.usage.parsed.bytes += piece.bytes.len();
        if !self.read_documents(&name.into(), &text, piece.kind, size) {
            return true;
        }
        let non_objects = std::mem::take(&mut self.non_objects);
        if self.usage.count(self.inputs) > count || piece.kind != PieceKind::Whole {
            // Among objects, anything else is a mistake: kubectl would stop at it.
            let cause = "this is not a Kubernetes object: it needs apiVersion, kind and metadata";
            for written in &non_objects {
                self.refuse(written, "", cause);
            }
            return true;
        }
        self.usage.parsed = size;
        !self.is_found && self.list_configs(&non_objects)
    }

    /// Classifies each document of a text. Tells whether the text was read within the limits.
    fn read_documents(
        &mut self,
        name: &Arc<str>,
        text: &Arc<SourceText>,
        kind: PieceKind,
        earlier_size: ParsedSize,
    ) -> bool {
        let mut allowance = read::alias_allowance(text);
        // Other tools' files may be templates, or in a YAML of their own.
        let may_be_ours = self.role == Role::Plain
            || KEYWORDS
                .iter()
                .any(|keyword| text.as_str().contains(keyword));
        for part in Part::split(text.as_str()) {
            let source = SourcePart::new(name, text, part.helm_source());
            match part.read(Dialect::Kubectl, &mut allowance) {
                Ok(documents) => {
                    let is_lone_item = kind == PieceKind::Item && documents.len() == 1;
                    for document in documents {
                        let written = SourceValue::new(&source, document);
                        self.usage.parsed.values += written.size();
                        if is_lone_item {
                            self.classify_item(written, earlier_size);
                        } else {
                            self.classify(written);
                        }
                    }
                }
                Err(_) if !may_be_ours => {}
                Err(ErrorAt { at, cause }) if matches!(cause, Cause::Other(_)) => {
                    self.lose(Some(part.text), source.locate(at), cause);
                }
                Err(ErrorAt { at, cause }) => {
                    self.lose(text.as_str().get(part.start..), source.locate(at), cause);
                    break;
                }
            }
            if self
                .usage
                .stops_at(self.inputs, || source.locate(part.start))
            {
                return false;
            }
            if self.non_objects.len() > MAX_OBJECTS {
                self.lose(None, source.locate(part.start), Limit::Objects);
                return false;
            }
        }
        true
    }

    /// Classifies an item of a dump. If it is one plain object, that is packed, and no longer counts
    /// as parsed.
    fn classify_item(&mut self, item: SourceValue, earlier_size: ParsedSize) {
        let (count, manifests) = (self.usage.count(self.inputs), self.inputs.manifests.len());
        self.classify(item.clone());
        if self.usage.count(self.inputs) == count + 1
            && let Some(manifest) = self.inputs.manifests.get_mut(manifests)
            && manifest.written.is_within(&item)
        {
            self.usage.packed_bytes += manifest.written.pack() + manifest.json.len();
            self.usage.parsed = earlier_size;
        }
    }

    /// Lists the configs of other tools as not judged, and tells whether there was one. A shell's glob
    /// names such files along with the manifests beside them.
    fn list_configs(&mut self, non_objects: &[SourceValue]) -> bool {
        let configs = non_objects.iter().filter_map(|written| {
            Some(Unjudged {
                object: ObjectId::named(shape::kind_of_config(written.json())?, ""),
                location: written.locate(""),
                reason: Reason::NoRule,
            })
        });
        let listed = self.inputs.unjudged.len();
        self.inputs.unjudged.extend(configs);
        self.inputs.unjudged.len() > listed
    }
}
