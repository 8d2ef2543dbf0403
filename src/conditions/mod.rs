//! The declarative model of conditions and finalizers that three policies share.
//!
//! [`model`] is what users write in settings and what presets are written in. An
//! [`observed::Observed`] object says which of the model's states it is in, and the rules judge that.

#[macro_use]
mod constants;

pub mod blank;
pub mod invariant;
pub mod malformed;
pub mod manual;
pub mod model;
pub mod observed;
pub mod related;
pub mod section;
pub mod states;
pub mod validate;
pub mod watch;
