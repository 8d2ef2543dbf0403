//! The `deletion-conditions` module.

fleetwarden_guest::policy!(DeletionConditions);
