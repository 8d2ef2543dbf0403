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
    // `controllers/awscluster_controller.go`.
    awaited: &[("AWSCluster", kinds::AWS_MACHINE.name)],
    leaks: &[
        (
            "AWSCluster",
            "the VPC, load balancers, Elastic IPs, and any bastion or S3 bucket",
        ),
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
        "nocredentialproviders",
        "signaturedoesnotmatch",
        "unauthorized",
        "unrecognizedclient",
        "webidentityerr",
    ],
    // The first code is EC2's, and the second is that of the other services.
    throttles: &["requestlimitexceeded", "api error throttling"],
    in_use: &["dependencyviolation"],
    // A deletion sets no condition when it cannot look its resources up. The Events come from
    // `pkg/cloud/metrics/metrics.go` and `pkg/cloud/services/ec2/`.
    reports_in_events: &["AWS*"],
    ..Project::PROVIDER
};

pub const CONTROLLER: &str = "aws";

/// A glob for the users as which EKS runs controllers of its own, such as Karpenter.
pub const EKS_USERS: &str = "eks:*";

/// `api/v1beta2/awsmachine_types.go`. CAPA keeps the bootstrap data in Secrets Manager, Parameter
/// Store or S3 until the node has joined.
pub const MACHINE_FINALIZER: Finalizer = Finalizer {
    kind: &kinds::AWS_MACHINE,
    name: "awsmachine.infrastructure.cluster.x-k8s.io",
    leaks: "the EC2 instance and any bootstrap data",
};
