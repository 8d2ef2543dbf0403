//! The `condition-propagation` module.

fleetwarden_guest::policy!(ConditionPropagation);
