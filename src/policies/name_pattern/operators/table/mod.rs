//! The table: a row for each type of cloud resource, with the limit on its name, the sources of
//! that limit, and the operators' kinds that make such a resource.

mod aws;
mod azure;
mod gcp;
mod kind;
mod limit;

use std::fmt;

pub use self::kind::OperatorKind;
use self::kind::{ack, aso, contrib, kcc, upbound};
pub use self::limit::Limit;
use self::limit::Variant::{Like, ReservedBy};
use self::limit::{ANY_LENGTH, at_least, length, preset};
use crate::policy::finding::Action;
use crate::upstream::cloud_operators::NAME_PARAMETER as PARAMETER;

const LETTERS: &str = "a-zA-Z";
const ALNUM: &str = "a-zA-Z0-9";
const HYPHENATED: &str = "a-zA-Z0-9-";
const WORDS: &str = "a-zA-Z0-9_-";
const DOTTED: &str = "a-zA-Z0-9._-";
const LABEL: &str = "a-z0-9-";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cloud {
    Aws,
    Azure,
    Gcp,
}

pub static CLOUDS: [(Cloud, &[ResourceType]); 3] = [
    (Cloud::Aws, aws::TYPES),
    (Cloud::Azure, azure::TYPES),
    (Cloud::Gcp, gcp::TYPES),
];

/// One row of the table.
pub struct ResourceType {
    /// The cloud's own name for the type.
    pub name: &'static str,
    /// The compiler stores each limit once, however many rows refer to it.
    pub limit: &'static Limit,
    /// Where the limit is stated. A row that takes the limit of a preset that denies needs none.
    pub sources: &'static [Source],
    pub kinds: &'static [OperatorKind],
}

const fn row(
    name: &'static str,
    limit: &'static Limit,
    sources: &'static [Source],
    kinds: &'static [OperatorKind],
) -> ResourceType {
    ResourceType {
        name,
        limit,
        sources,
        kinds,
    }
}

impl ResourceType {
    /// A row denies only if the cloud's machine-readable spec gives its limit, or two independent
    /// sources do.
    pub const fn level(&self) -> Action {
        match self.sources {
            [Source::Text(_)] => Action::Warn,
            _ => Action::Deny,
        }
    }
}

/// Where a limit on a cloud resource's name is stated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Source {
    /// botocore's model of a service, by the service, an operation and a member of its input.
    Botocore(&'static str, &'static str, &'static str),
    /// A property in CloudFormation's schema for the resource type.
    CloudFormation(&'static str),
    /// A discovery document of Google's, and the schema in it whose `name` has a pattern.
    Discovery(&'static str, &'static str),
    /// Azure Resource Manager's API spec, which Azure Service Operator's types also carry.
    ArmSpec,
    /// Documentation, a validator or an error message, which is not enough for a denial alone.
    Text(&'static str),
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Botocore(service, operation, member) => {
                write!(f, "botocore's model of {service}, {operation}.{member}")
            }
            Self::CloudFormation(property) => write!(f, "CloudFormation's schema, {property}"),
            Self::Discovery(document, schema) => {
                write!(f, "the discovery document {document}, {schema}.name")
            }
            Self::ArmSpec => f.write_str("Azure Resource Manager's API spec"),
            Self::Text(text) => f.write_str(text),
        }
    }
}
