//! The built-in rules, as data, and the parts that several providers share.

use std::borrow::Cow::Borrowed;

use serde::Deserialize;

use super::chars::CharSet;
use super::index::Index;
use super::rule::{BLANK, Form, NameRule, Shorten, Text, Texts, When};
use crate::kubernetes::kinds::Kind;
use crate::policy::finding::Action;

// A `const fn` cannot build these: the compiler would no longer see that they need no drop, and
// would refuse `..BASE`.
macro_rules! list {
    ($($item:expr),* $(,)?) => { Borrowed(&[$($item),*]) };
}
macro_rules! text {
    ($text:expr) => {
        Some(Borrowed($text))
    };
}
macro_rules! texts {
    ($($text:expr),* $(,)?) => { list![$(Borrowed($text)),*] };
}
/// Rows of the table of kinds.
macro_rules! kinds {
    ($($row:ident),+ $(,)?) => { texts![$(crate::kubernetes::kinds::$row.group_kind),+] };
}
macro_rules! condition {
    ($field:expr, $test:ident: $value:expr) => {
        When {
            field: Borrowed($field),
            $test: Some($value),
            ..NO_TEST
        }
    };
}
macro_rules! is {
    ($field:expr, $($glob:expr),+) => { condition!($field, one_of: texts![$($glob),+]) };
}
macro_rules! is_not {
    ($field:expr, $($glob:expr),+) => { condition!($field, not_in: texts![$($glob),+]) };
}
macro_rules! same {
    ($field:expr, $other:expr) => {
        condition!($field, same_as: Borrowed($other))
    };
}
macro_rules! differs {
    ($field:expr, $other:expr) => {
        condition!($field, different_from: Borrowed($other))
    };
}
macro_rules! present {
    ($field:expr) => { condition!($field, present: true) };
}
macro_rules! absent {
    ($field:expr) => { condition!($field, present: false) };
}

mod aks;
mod aws;
mod azure;
mod azure_network;
mod cluster_api;
mod crossplane;
mod gcp;
mod hetzner;
mod hypershift;
mod ibm;
mod kamaji;
mod karpenter;
mod kubernetes;
mod kubevirt;
mod linode;
mod machines;
mod rancher;

/// The project whose objects a preset is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, strum::IntoStaticStr)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Provider {
    Azure,
    Aws,
    Gcp,
    Hetzner,
    Ibm,
    Kamaji,
    Kubevirt,
    Linode,
    Hypershift,
    ClusterApi,
    Crossplane,
    Karpenter,
    Rancher,
    Kubernetes,
}

static FILES: [(Provider, &[NameRule]); 16] = [
    (Provider::Azure, aks::RULES),
    (Provider::Azure, azure::RULES),
    (Provider::Azure, azure_network::RULES),
    (Provider::Aws, aws::RULES),
    (Provider::Gcp, gcp::RULES),
    (Provider::Hetzner, hetzner::RULES),
    (Provider::Ibm, ibm::RULES),
    (Provider::Kamaji, kamaji::RULES),
    (Provider::Kubevirt, kubevirt::RULES),
    (Provider::Linode, linode::RULES),
    (Provider::Hypershift, hypershift::RULES),
    (Provider::ClusterApi, cluster_api::RULES),
    (Provider::Crossplane, crossplane::RULES),
    (Provider::Karpenter, karpenter::RULES),
    (Provider::Rancher, rancher::RULES),
    (Provider::Kubernetes, kubernetes::RULES),
];

pub fn all() -> impl Iterator<Item = (Provider, &'static NameRule)> {
    FILES
        .iter()
        .flat_map(|(provider, rules)| rules.iter().map(|rule| (*provider, rule)))
}

/// The presets by `group/Kind`. They go in from the last, so that they come out in their order.
static BY_KIND: Index<(Provider, &NameRule), 384> = {
    let mut index = Index::EMPTY;
    let mut files = FILES.as_slice();
    while let [earlier_files @ .., (provider, rules)] = files {
        let mut rules = *rules;
        while let [earlier_rules @ .., rule] = rules {
            if let Borrowed(kinds) = &rule.kinds {
                let mut kinds = *kinds;
                while let [Borrowed(kind), other_kinds @ ..] = kinds {
                    index.insert(kind, (*provider, rule));
                    kinds = other_kinds;
                }
            }
            rules = earlier_rules;
        }
        files = earlier_files;
    }
    index
};

/// The presets for a kind, in any version.
pub fn for_kind(kind: &Kind) -> impl Iterator<Item = (Provider, &'static NameRule)> {
    BY_KIND.get(kind.group_kind).map(|(_, preset)| preset)
}

pub const NO_TEST: When = When {
    field: Borrowed(""),
    one_of: None,
    not_in: None,
    present: None,
    same_as: None,
    different_from: None,
};

const LOWERCASE: Option<CharSet> = CharSet::of("a-z");
const ALPHANUMERIC: Option<CharSet> = CharSet::of("a-zA-Z0-9");

const DNS_LABEL: NameRule = NameRule {
    characters: CharSet::of("a-z0-9-"),
    first: CharSet::of("a-z0-9"),
    last: CharSet::of("a-z0-9"),
    ..BLANK
};

const LETTER_FIRST_LABEL: NameRule = NameRule {
    first: LOWERCASE,
    ..DNS_LABEL
};

/// With this annotation something else, such as HyperShift, makes the infrastructure, and the
/// provider derives no name.
pub const PROVIDER_MANAGED: When =
    absent!(r#"metadata.annotations["cluster.x-k8s.io/managed-by"]"#);

/// Kubernetes and Hetzner Cloud both hold 63 characters in a label's value, and in its key.
const LABEL_LENGTH: Option<usize> = Some(63);
