//! The text of a stored object, kept compressed until something is reported on it.

use std::sync::{Arc, OnceLock};

use miniz_oxide::{deflate, inflate};

use super::value::{Parsed, SourcePart};
use crate::read::{self, Dialect, Part, SourceText};

/// The fastest level of DEFLATE, which still leaves about a seventh of kubectl's JSON.
const LEVEL: u8 = 1;

/// A text that holds one document.
#[derive(Debug)]
pub(super) struct Packed {
    pub name: Arc<str>,
    lines_before: usize,
    deflated: Box<[u8]>,
    /// The unpacked document, which is cached once a caller borrows from it.
    kept: OnceLock<Arc<Parsed>>,
}

impl Packed {
    pub fn new(name: &Arc<str>, text: &SourceText) -> Self {
        let deflated = deflate::compress_to_vec(text.as_str().as_bytes(), LEVEL);
        Self {
            name: name.clone(),
            lines_before: text.lines_before(),
            // A copy leaves no hole behind it in the heap, as shrinking would.
            deflated: deflated.as_slice().into(),
            kept: OnceLock::new(),
        }
    }

    /// The compressed size in bytes.
    pub fn size(&self) -> usize {
        self.deflated.len()
    }

    /// Reads the text again. No step can fail, since each has succeeded on the same bytes before.
    pub fn unpack(&self) -> Arc<Parsed> {
        let bytes = inflate::decompress_to_vec(&self.deflated).unwrap_or_default();
        let text = SourceText::decode(&bytes).unwrap_or_default();
        let text = Arc::new(text.after_lines(self.lines_before));
        let part = Part {
            text: text.as_str(),
            start: 0,
        };
        let documents = part.read(Dialect::Kubectl, &mut read::alias_allowance(&text));
        let document = documents.unwrap_or_default().into_iter().next();
        Arc::new(Parsed {
            source: SourcePart::new(&self.name, &text, None),
            document: document.unwrap_or_default(),
        })
    }

    /// As [`Self::unpack`], but the result stays in memory.
    pub fn unpack_and_cache(&self) -> &Parsed {
        self.kept.get_or_init(|| self.unpack())
    }
}
