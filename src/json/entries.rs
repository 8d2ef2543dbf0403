//! Iterators over a container whose syntax is known to be good, so that stepping cannot fail.

use std::{borrow::Cow, mem};

use super::{Json, Reader, Type, reader::Cursor};
use crate::invalid::Invalid;

/// `None` for null, which has no entries.
fn reader<'a>(value: Json<'a>, wanted: Type, name: &str) -> Result<Option<Reader<'a>>, Invalid> {
    match value.type_of() {
        found if found == wanted => Ok(Some(value.reader())),
        Type::Null => Ok(None),
        _ => Err(value.mismatch(name)),
    }
}

/// The items of a list.
#[derive(Clone, Debug)]
pub struct Items<'a> {
    reader: Option<Reader<'a>>,
    is_first: bool,
}

impl<'a> Items<'a> {
    pub(super) fn of(value: Json<'a>) -> Result<Self, Invalid> {
        Ok(Self {
            reader: reader(value, Type::List, "a list")?,
            is_first: true,
        })
    }
}

impl<'a> Iterator for Items<'a> {
    type Item = Json<'a>;

    fn next(&mut self) -> Option<Self::Item> {
        let is_first = mem::take(&mut self.is_first);
        if !matches!(self.reader.as_mut()?.next_item(is_first), Ok(true)) {
            self.reader = None;
        }
        self.reader.as_mut()?.value().ok()
    }
}

/// The keys and values of an object.
#[derive(Clone, Debug)]
pub struct Members<'a> {
    reader: Option<Reader<'a>>,
    cursor: Cursor<'a>,
}

impl<'a> Members<'a> {
    pub(super) fn of(value: Json<'a>) -> Result<Self, Invalid> {
        Ok(Self {
            reader: reader(value, Type::Object, "an object")?,
            cursor: Cursor::START,
        })
    }
}

impl<'a> Iterator for Members<'a> {
    type Item = (Cow<'a, str>, Json<'a>);

    fn next(&mut self) -> Option<Self::Item> {
        if !self.reader.as_mut()?.next_key(&mut self.cursor) {
            self.reader = None;
        }
        let value = self.reader.as_mut()?.value().ok()?;
        Some((mem::replace(&mut self.cursor.key, "".into()), value))
    }
}
