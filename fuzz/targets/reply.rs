//! The `reply` fuzz target.

#![cfg_attr(fuzzing, no_main)]

fleetwarden_fuzz::target!(Reply);
