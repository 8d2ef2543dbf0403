//! Runs the task config of a HyperFleet adapter in each state that the adapter can reach.
//!
//! A task config is a small program. The result here is an outline of its runs, which the rules
//! crate can judge, or a table for a person to read.

mod cel;
mod conditions;
mod config;
#[cfg(test)]
mod dry_run;
mod explore;
mod outline;
mod program;
mod run;
mod state;
mod table;

pub use self::outline::Outline;
pub use self::program::Program;
pub use self::run::UnknownExpression;
pub use self::table::StateTable;
