//! Cluster API's provider for AWS (CAPA).
//!
//! The sources are in kubernetes-sigs/cluster-api-provider-aws.

use super::cluster_api::FINALIZERS;
use super::controllers::{Account, Controller, Deployment};
use super::finalizers::Finalizer;
use super::{Project, hypershift, openshift};
use crate::kubernetes::kinds;

pub(super) const PROJECT: Project = Project {
    // `config/`.
    controllers: &[Controller {
        setting: Some(CONTROLLER),
        accounts: &[
            Account::Movable("capa-system", "capa-controller-manager"),
            hypershift::PROVIDER_ACCOUNT,
            openshift::MACHINE_MIRROR,
        ],
        deployments: &[
            hypershift::PROVIDER_DEPLOYMENT,
            Deployment::Movable("capa-controller-manager"),
        ],
        removes: &[(FINALIZERS, "*/AWS*"), (FINALIZERS, "*/ROSA*")],
    }],
    finalizers: &[MACHINE_FINALIZER],
    leaks: &[
        ("AWSCluster", "the VPC and load balancers"),
        ("AWSFargateProfile", "the Fargate profile"),
        ("AWSManagedControlPlane", "the EKS cluster"),
        ("ROSAControlPlane", "the ROSA cluster"),
        ("ROSANetwork", "the VPC"),
        ("ROSARoleConfig", "the IAM roles"),
    ],
    // `api/v1beta2/conditions_consts.go`.
    credential_conditions: &["PrincipalCredentialRetrieved", "PrincipalUsageAllowed"],
    refusals: &[
        "accessdenied",
        "authfailure",
        "expiredtoken",
        "invalidclienttokenid",
        "invalididentitytoken",
        "signaturedoesnotmatch",
        "unauthorized",
        "webidentityerr",
    ],
    ..Project::PROVIDER
};

pub const CONTROLLER: &str = "aws";

/// A glob for the users as which EKS runs controllers of its own, such as Karpenter.
pub const EKS_USERS: &str = "eks:*";

/// `api/v1beta2/awsmachine_types.go`.
pub const MACHINE_FINALIZER: Finalizer = Finalizer {
    kind: &kinds::AWS_MACHINE,
    name: "awsmachine.infrastructure.cluster.x-k8s.io",
    leaks: "the EC2 instance",
};
