//! Three policies over one declarative model of conditions and finalizers.
//!
//! [`model`] is what users write in settings and what [`presets`] are written in. A
//! [`subject::Subject`] says which of the model's states an object is in, and the rules judge that.

pub mod condition;
mod deletion;
mod diagram;
mod guard;
mod invariant;
mod malformed;
mod manual;
mod model;
mod presets;
mod propagation;
mod related;
mod section;
mod subject;
#[cfg(test)]
mod tests;
mod validate;

pub use deletion::{DeletionConditions, DeletionProgress};
pub use guard::FinalizerGuard;
pub use propagation::ConditionPropagation;
