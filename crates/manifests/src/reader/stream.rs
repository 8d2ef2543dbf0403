//! Reads an input as it comes, so that the dump of a whole cluster takes a fraction of its size.

use std::io::{self, BufRead, Cursor, Read};

use super::Reader;
use crate::inputs::Role;
use crate::read::{self, Piece, PieceKind};

/// From this size on, kubectl's `List` is read an item at a time.
pub const LARGE_INPUT_BYTES: u64 = 32 << 20;

impl Reader {
    /// As [`Self::add_found`] for a file with a `role`, and as [`Self::add`] for one with none. Tells
    /// whether it was used. After an error, some of its objects may have been added.
    pub fn add_stream(
        &mut self,
        name: &str,
        mut source: impl BufRead,
        role: Option<Role>,
    ) -> io::Result<bool> {
        let mut start = Vec::new();
        (source.by_ref().take(LARGE_INPUT_BYTES)).read_to_end(&mut start)?;
        if (start.len() as u64) < LARGE_INPUT_BYTES {
            return Ok(self.add_piece(name, Piece::whole(&start), role));
        }
        self.add_in_pieces(name, Cursor::new(start).chain(source), role)
    }

    /// As [`Self::add_stream`], but a `List` is read an item at a time whatever its size.
    pub fn add_in_pieces(
        &mut self,
        name: &str,
        source: impl BufRead,
        role: Option<Role>,
    ) -> io::Result<bool> {
        let mut is_used = false;
        read::cut(source, |piece| {
            let known = self.inputs.problems.len();
            is_used |= self.add_piece(name, piece, role);
            // A broken frame may be a dump that was cut short, and what is lost may be anything.
            if let (PieceKind::Frame, Some(problem)) = (piece.kind, self.inputs.problems.get(known))
            {
                self.inputs.doubts.add_unread(None, problem);
            }
            !self.usage.has_stopped
        })?;
        Ok(is_used)
    }

    /// Adds an object of a live cluster, given as its text, as if that were a file of this name.
    pub fn add_stored(&mut self, name: &str, text: &str) {
        let piece = Piece {
            kind: PieceKind::Item,
            ..Piece::whole(text.as_bytes())
        };
        self.add_piece(name, piece, None);
    }

    fn add_piece(&mut self, name: &str, piece: Piece<'_>, role: Option<Role>) -> bool {
        match role {
            Some(role) => self.add_found_piece(name, piece, role),
            None => {
                self.add_named_piece(name, piece);
                true
            }
        }
    }
}
