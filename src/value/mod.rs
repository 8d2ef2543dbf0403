//! Reading single values: JSON, paths into it, templates, text and times.

pub mod invalid;
pub mod json;
pub mod path;
pub mod placeholder;
pub mod template;
pub mod text;
pub mod timestamp;
