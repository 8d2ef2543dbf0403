//! The `deletion-protection` module.

fleetwarden_guest::policy!(DeletionProtection);
