//! An operator's kind, as a row of the table names it.

use super::Cloud;
use crate::kubernetes::kinds;
use crate::upstream::cloud_operators::CloudOperator;

/// A family of API groups.
#[derive(Clone, Copy)]
enum Family {
    Upbound,
    Contrib,
    Aso,
    Ack,
    Kcc,
}

#[derive(Clone, Copy)]
pub struct OperatorKind {
    family: Family,
    /// What comes before the family's domain in the API group, such as `s3`. It may be empty.
    service: &'static str,
    pub name: &'static str,
    field: Option<&'static str>,
    plural: Option<&'static str>,
}

/// A kind of Crossplane's Upbound providers, in both its cluster-scoped and its namespaced group.
pub const fn upbound(service: &'static str, name: &'static str) -> OperatorKind {
    OperatorKind::new(Family::Upbound, service, name)
}

/// A kind of Crossplane's older community providers.
pub const fn contrib(service: &'static str, name: &'static str) -> OperatorKind {
    OperatorKind::new(Family::Contrib, service, name)
}

/// A kind of Azure Service Operator.
pub const fn aso(service: &'static str, name: &'static str) -> OperatorKind {
    OperatorKind::new(Family::Aso, service, name)
}

/// A kind of AWS Controllers for Kubernetes.
pub const fn ack(service: &'static str, name: &'static str) -> OperatorKind {
    OperatorKind::new(Family::Ack, service, name)
}

/// A kind of Config Connector.
pub const fn kcc(service: &'static str, name: &'static str) -> OperatorKind {
    OperatorKind::new(Family::Kcc, service, name)
}

impl OperatorKind {
    const fn new(family: Family, service: &'static str, name: &'static str) -> Self {
        Self {
            family,
            service,
            name,
            field: None,
            plural: None,
        }
    }

    /// Gives the field that holds the name, where it is not the operator's usual one.
    pub const fn at(mut self, field: &'static str) -> Self {
        self.field = Some(field);
        self
    }

    /// Gives the name of the kind's resource, where it is irregular. A wrong one stops the audit scan.
    pub const fn plural(mut self, plural: &'static str) -> Self {
        self.plural = Some(plural);
        self
    }

    pub fn operator(&self) -> CloudOperator {
        match self.family {
            Family::Upbound | Family::Contrib => CloudOperator::Crossplane,
            Family::Aso => CloudOperator::AzureServiceOperator,
            Family::Ack => CloudOperator::Ack,
            Family::Kcc => CloudOperator::ConfigConnector,
        }
    }

    pub fn field(&self) -> &'static str {
        self.field.unwrap_or(self.operator().name_field())
    }

    pub fn resource(&self) -> String {
        (self.plural).map_or_else(|| kinds::plural(self.name), String::from)
    }

    /// What the kind's API groups end with.
    pub fn domains(&self, cloud: Cloud) -> &'static [&'static str] {
        match (self.family, cloud) {
            (Family::Upbound, Cloud::Aws) => &["aws.upbound.io", "aws.m.upbound.io"],
            (Family::Upbound, Cloud::Azure) => &["azure.upbound.io", "azure.m.upbound.io"],
            (Family::Upbound, Cloud::Gcp) => &["gcp.upbound.io", "gcp.m.upbound.io"],
            (Family::Contrib, Cloud::Aws) => &["aws.crossplane.io"],
            (Family::Contrib, Cloud::Azure) => &["azure.crossplane.io"],
            (Family::Contrib, Cloud::Gcp) => &["gcp.crossplane.io"],
            (Family::Aso, _) => &["azure.com"],
            (Family::Ack, _) => &["services.k8s.aws"],
            (Family::Kcc, _) => &["cnrm.cloud.google.com"],
        }
    }

    pub fn groups(&self, cloud: Cloud) -> impl Iterator<Item = String> {
        let dot = if self.service.is_empty() { "" } else { "." };
        (self.domains(cloud).iter()).map(move |domain| [self.service, dot, domain].concat())
    }

    /// Whether `group` is one of [`Self::groups`]. This allocates nothing.
    pub fn is_in(&self, cloud: Cloud, group: &str) -> bool {
        let domain = match self.service {
            "" => Some(group),
            service => (group.strip_prefix(service)).and_then(|rest| rest.strip_prefix('.')),
        };
        domain.is_some_and(|domain| self.domains(cloud).contains(&domain))
    }
}
