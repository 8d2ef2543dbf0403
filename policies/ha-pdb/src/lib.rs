//! The `ha-pdb` module.

fleetwarden_guest::policy!(HaPdb);
