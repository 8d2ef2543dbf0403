//! Tests that span policies.

mod conditions;
mod kind_names;
