//! Tests that span policies.

mod conditions;
mod layers;
