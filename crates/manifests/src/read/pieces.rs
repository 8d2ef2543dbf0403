//! Cuts a stream at the items of kubectl's `List`, so that a dump need never be held whole.
//!
//! kubectl prints each item on lines of its own. The cuts follow that layout and check no syntax:
//! every line ends up in a piece, and each piece is parsed as any other input is.

use std::io::{self, BufRead, Read};

use super::{Limit, MAX_INPUT_BYTES};

/// How kubectl opens a `List`, without white space, and in which format that is.
const OPENINGS: [(&str, Format); 4] = [
    ("apiVersion:v1items:", Format::Yaml),
    ("apiVersion:v1kind:Listitems:", Format::Yaml),
    (r#"{"apiVersion":"v1","items":["#, Format::Json),
    (
        r#"{"apiVersion":"v1","kind":"List","items":["#,
        Format::Json,
    ),
];

/// The longest of the openings has this many lines.
const OPENING_LINES: usize = 4;

#[derive(Clone, Copy, PartialEq)]
enum Format {
    Yaml,
    Json,
}

/// Which part of its input a piece is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PieceKind {
    /// The whole input.
    Whole,
    /// One item of a `List`. In YAML that is a list of one.
    Item,
    /// The text around the items.
    Frame,
}

/// Some lines of an input.
#[derive(Clone, Copy)]
pub(crate) struct Piece<'a> {
    pub bytes: &'a [u8],
    pub lines_before: usize,
    pub kind: PieceKind,
}

impl<'a> Piece<'a> {
    pub fn whole(bytes: &'a [u8]) -> Self {
        Self {
            bytes,
            lines_before: 0,
            kind: PieceKind::Whole,
        }
    }
}

/// Whether an input that starts with these bytes is a `List` as kubectl prints it.
pub fn opens_list(start: &[u8]) -> bool {
    let line_ends = memchr::memchr_iter(b'\n', start).take(OPENING_LINES + 1);
    (line_ends.filter_map(|end| start.get(..=end))).any(|lines| last_opening(lines).is_some())
}

/// Gives each piece to `take`, in order, for as long as that returns true.
pub(crate) fn cut(source: impl BufRead, mut take: impl FnMut(Piece<'_>) -> bool) -> io::Result<()> {
    let mut lines = Lines::new(source)?;
    let (mut frame, mut lines_before, mut kind) = (Vec::new(), 0, PieceKind::Whole);
    while !lines.next.is_empty() {
        let may_open = matches!(lines.next.trim_ascii(), b"items:" | br#""items": ["#);
        lines.move_to(&mut frame)?;
        let Some((start, format)) = may_open.then(|| last_opening(&frame)).flatten() else {
            continue;
        };
        let mut item = Vec::new();
        let mut first_line = lines.taken;
        if lines.item(format, &mut item)? {
            kind = PieceKind::Frame;
            let opening = frame.split_off(start);
            let earlier = std::mem::replace(&mut frame, opening);
            let mut goes_on = take(Piece {
                bytes: &earlier,
                lines_before,
                kind,
            });
            loop {
                goes_on = goes_on
                    && take(Piece {
                        bytes: &item,
                        lines_before: first_line,
                        kind: PieceKind::Item,
                    });
                if !goes_on {
                    return Ok(());
                }
                item.clear();
                first_line = lines.taken;
                if !lines.item(format, &mut item)? {
                    break;
                }
            }
            // The opening moves down, so that what follows the items keeps its lines.
            lines_before = first_line - memchr::memchr_iter(b'\n', &frame).count();
        }
        frame.append(&mut item);
    }
    take(Piece {
        bytes: &frame,
        lines_before,
        kind,
    });
    Ok(())
}

/// Where the opening of a `List` starts, if the text ends in one that starts a document.
fn last_opening(text: &[u8]) -> Option<(usize, Format)> {
    let line_ends = memchr::memrchr_iter(b'\n', text).skip(1);
    let starts = line_ends.map(|end| end + 1).chain([0]);
    starts.take(OPENING_LINES).find_map(|start| {
        let (before, lines) = text.split_at_checked(start)?;
        let letters = || lines.iter().filter(|byte| !byte.is_ascii_whitespace());
        let (_, format) =
            (OPENINGS.iter()).find(|(opening, _)| letters().eq(opening.as_bytes()))?;
        let before = before.trim_ascii_end();
        let follows_document = match format {
            Format::Yaml => before == b"---" || before.ends_with(b"\n---"),
            Format::Json => before.ends_with(b"\n}"),
        };
        let is_outermost = !lines.first()?.is_ascii_whitespace();
        (is_outermost && (before.is_empty() || follows_document)).then_some((start, *format))
    })
}

/// The lines of a stream, with one read ahead.
struct Lines<R> {
    source: R,
    /// The next line with its line break. It is empty at the end.
    next: Vec<u8>,
    taken: usize,
}

impl<R: BufRead> Lines<R> {
    fn new(source: R) -> io::Result<Self> {
        let (next, taken) = (Vec::new(), 0);
        let mut lines = Self {
            source,
            next,
            taken,
        };
        lines.read_ahead()?;
        Ok(lines)
    }

    fn read_ahead(&mut self) -> io::Result<()> {
        self.next.clear();
        let mut limited = (&mut self.source).take(MAX_INPUT_BYTES as u64 + 1);
        limited.read_until(b'\n', &mut self.next).map(drop)
    }

    fn move_to(&mut self, piece: &mut Vec<u8>) -> io::Result<()> {
        if piece.len() + self.next.len() > MAX_INPUT_BYTES {
            return Err(io::Error::other(Limit::Bytes));
        }
        piece.extend_from_slice(&self.next);
        self.taken += 1;
        self.read_ahead()
    }

    /// Moves the next item's lines, and tells whether it is an object that names its own type. If it
    /// is not, the lines that were moved belong to the frame.
    fn item(&mut self, format: Format, item: &mut Vec<u8>) -> io::Result<bool> {
        match format {
            Format::Yaml => self.yaml_item(item),
            Format::Json => self.json_item(item),
        }
    }

    fn yaml_item(&mut self, item: &mut Vec<u8>) -> io::Result<bool> {
        if !self.next.starts_with(b"- apiVersion:") {
            return Ok(false);
        }
        self.move_to(item)?;
        while let Some(b' ' | b'\t' | b'\r' | b'\n' | b'#') = self.next.first() {
            self.move_to(item)?;
        }
        Ok(true)
    }

    fn json_item(&mut self, item: &mut Vec<u8>) -> io::Result<bool> {
        let indentation = self.next.len() - self.next.trim_ascii_start().len();
        if indentation == 0 || self.next.trim_ascii() != b"{" {
            return Ok(false);
        }
        self.move_to(item)?;
        if !self.next.trim_ascii_start().starts_with(br#""apiVersion""#) {
            return Ok(false);
        }
        while !self.next.is_empty() {
            let is_last = self.next.get(indentation) == Some(&b'}')
                && matches!(self.next.trim_ascii(), b"}" | b"},");
            self.move_to(item)?;
            if is_last {
                // The comma belongs to the list.
                item.truncate(item.trim_ascii_end().len());
                item.pop_if(|byte| *byte == b',');
                break;
            }
        }
        Ok(true)
    }
}
