//! The operators that make one cloud resource for each Kubernetes object, and pass its name on
//! unchanged.

use crate::kubernetes::Object;

/// The annotation that tells Azure Service Operator what it may do to a resource. An object
/// without it takes its Namespace's.
/// Azure/azure-service-operator, `v2/pkg/common/annotations/reconcile_policy.go`.
pub const RECONCILE_POLICY: &str = "serviceoperator.azure.com/reconcile-policy";
/// The reconcile policy under which Azure Service Operator only reads the resource.
pub const SKIP: &str = "skip";

/// The annotation that tells ACK to take over a resource that exists.
const ADOPTION_POLICY: &str = "services.k8s.aws/adoption-policy";

/// Crossplane's field for the name of a resource whose external name is an ID that the cloud
/// assigns. A kind whose external name is its name has no such field.
pub const NAME_PARAMETER: &str = "spec.forProvider.name";

/// How the clouds' full identifiers start. Such a value refers to a resource that exists.
const ID_PREFIXES: [&str; 7] = [
    "arn:",
    "/subscriptions/",
    "/providers/",
    "https://",
    "projects/",
    "folders/",
    "organizations/",
];

/// An operator of cloud resources.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::VariantArray)]
pub enum CloudOperator {
    /// crossplane/crossplane-runtime, `pkg/meta` and `pkg/reconciler/managed`.
    Crossplane,
    /// Azure/azure-service-operator, `v2/api` and `v2/pkg/common/annotations`.
    #[strum(to_string = "Azure Service Operator")]
    AzureServiceOperator,
    /// aws-controllers-k8s/runtime, `apis/core/v1alpha1/annotations.go` and `pkg/runtime/util.go`.
    #[strum(to_string = "AWS Controllers for Kubernetes")]
    Ack,
    /// GoogleCloudPlatform/k8s-config-connector, `config/crds` and `config/servicemappings`.
    #[strum(to_string = "Config Connector")]
    ConfigConnector,
}

impl CloudOperator {
    /// The field that holds the resource's name in most of the operator's kinds.
    pub const fn name_field(self) -> &'static str {
        match self {
            Self::Crossplane => r#"metadata.annotations["crossplane.io/external-name"]"#,
            Self::AzureServiceOperator => "spec.azureName",
            Self::Ack => "spec.name",
            Self::ConfigConnector => "spec.resourceID",
        }
    }

    /// Whether the operator fills in `field` with the object's own name when it is not set.
    pub fn defaults_to_own_name(self, field: &str) -> bool {
        self != Self::Ack && field == self.name_field()
    }

    /// Whether `object`, whose name is in `field`, only observes or imports a resource that exists.
    pub fn imports(self, object: &Object<'_>, field: &str) -> bool {
        let is_true = |key| {
            let value = object.annotation(key);
            value.is_some_and(|value| value.eq_ignore_ascii_case("true"))
        };
        let is_marked = match self {
            Self::Crossplane => {
                let has_id = field == NAME_PARAMETER && object.str_at(self.name_field()).is_some();
                has_id || !crossplane_may_create(object)
            }
            Self::AzureServiceOperator => {
                object.annotation(RECONCILE_POLICY).as_deref() == Some(SKIP)
            }
            Self::Ack => {
                is_true("services.k8s.aws/read-only")
                    || is_true("services.k8s.aws/adopted")
                    || (object.annotation(ADOPTION_POLICY).is_some()
                        && !ack_adopts_or_creates(object))
            }
            // Config Connector acquires whatever has the name, and has no mark for that.
            Self::ConfigConnector => false,
        };
        let is_id = |name: &str| ID_PREFIXES.iter().any(|prefix| name.starts_with(prefix));
        is_marked || object.str_at(field).is_some_and(|name| is_id(&name))
    }

    /// Whether the status of `object` shows that the cloud has the resource.
    pub fn has_resource(self, object: &Object<'_>) -> bool {
        let identifiers: &[_] = match self {
            Self::Crossplane => &["status.atProvider.id", "status.atProvider.arn"],
            Self::AzureServiceOperator => &["status.id"],
            Self::Ack => &["status.ackResourceMetadata.arn"],
            Self::ConfigConnector => &["status.externalRef", "status.selfLink"],
        };
        identifiers.iter().any(|path| object.str_at(path).is_some())
    }
}

/// Whether ACK takes over the resource if it exists, and creates it if not.
pub fn ack_adopts_or_creates(object: &Object<'_>) -> bool {
    object.annotation(ADOPTION_POLICY).as_deref() == Some("adopt-or-create")
}

/// Whether a Crossplane provider has asked the cloud for the resource. From then on it writes the
/// cloud's answer into the external name.
pub fn crossplane_has_called_cloud(object: &Object<'_>) -> bool {
    (object.annotation("crossplane.io/external-create-pending")).is_some()
}

/// Providers from before Crossplane 1.13 have one `managementPolicy` in place of the list.
fn crossplane_may_create(object: &Object<'_>) -> bool {
    let policies = object.at("spec.managementPolicies").unwrap_or_default();
    match policies.items() {
        Ok(mut actions) if !policies.is_null() => {
            actions.any(|action| matches!(action.str_or_empty().as_deref(), Ok("*" | "Create")))
        }
        _ => object.str_at("spec.managementPolicy").as_deref() != Some("ObserveOnly"),
    }
}
