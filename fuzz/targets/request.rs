//! The `request` fuzz target.

#![cfg_attr(fuzzing, no_main)]

fleetwarden_fuzz::target!(Request);
