//! Names in Cluster API Provider AWS. It cleans and hashes most of its defaults, so most rules
//! here judge only a name that is set.

use super::*;

const CONTROL_PLANE: Texts = kinds![AWS_MANAGED_CONTROL_PLANE];
const MANAGED_POOL: Texts = kinds![AWS_MANAGED_MACHINE_POOL];
const CLUSTER: Texts = kinds![AWS_CLUSTER];
const ROSA_CONTROL_PLANE: Texts = kinds![ROSA_CONTROL_PLANE];

const EKS_NAME: NameRule = NameRule {
    characters: CharSet::of("a-zA-Z0-9_-"),
    first: ALPHANUMERIC,
    ..BLANK
};

pub(super) const EKS_CLUSTER: NameRule = NameRule {
    becomes: text!("the EKS cluster name"),
    source: text!("EKS error in hashicorp/terraform-provider-aws#18806"),
    max_length: Some(100),
    ..EKS_NAME
};

pub(super) const EKS_NODE_GROUP: NameRule = NameRule {
    becomes: text!("the EKS node group name"),
    source: text!("EKS user guide, quoted in hashicorp/terraform-provider-aws#29974"),
    max_length: Some(63),
    ..EKS_NAME
};

const FARGATE_PROFILE: NameRule = NameRule {
    kinds: kinds![AWS_FARGATE_PROFILE],
    field: texts!["spec.profileName"],
    becomes: text!("the Fargate profile name"),
    ..BLANK
};

const IAM_CHARACTERS: Option<CharSet> = CharSet::of("a-zA-Z0-9_+=,.@-");

const IAM_ROLE: NameRule = NameRule {
    field: texts!["spec.roleName"],
    becomes: text!("the IAM role name"),
    source: text!("IAM API reference; CAPA pkg/cloud/services/eks/roles.go"),
    max_length: Some(64),
    ..BLANK
};

const ROLE_SESSION: NameRule = NameRule {
    becomes: text!("the role session name"),
    max_length: Some(64),
    ..BLANK
};

const LAUNCH_TEMPLATE: NameRule = NameRule {
    becomes: text!("the launch template name"),
    source: text!("CAPA pkg/cloud/scope; EC2 API model, LaunchTemplateName"),
    min_length: Some(3),
    max_length: Some(128),
    ..BLANK
};

const NOT_INTERNAL: NameRule = NameRule {
    kinds: CLUSTER,
    becomes: text!("the load balancer name"),
    source: text!("ELBv2 CreateLoadBalancer reference"),
    forbidden_prefixes: texts!["internal-"],
    ..BLANK
};

const ROSA_NAME: NameRule = NameRule {
    source: text!("CAPA's ROSA CRDs"),
    max_length: Some(15),
    ..LETTER_FIRST_LABEL
};

pub(super) const RULES: &[NameRule] = &[
    NameRule {
        id: Borrowed("eks-cluster-name"),
        kinds: CONTROL_PLANE,
        field: texts!["spec.eksClusterName"],
        ..EKS_CLUSTER
    },
    // A tag key holds 128 characters, and CAPA puts 45 before the name.
    NameRule {
        id: Borrowed("eks-cluster-tag-key"),
        kinds: CONTROL_PLANE,
        field: texts!["spec.eksClusterName"],
        default: text!("{namespace}_{name}"),
        replace_dots: text!("_"),
        hashed_over: Some(99),
        becomes: text!("the end of the tag key sigs.k8s.io/cluster-api-provider-aws/cluster/NAME"),
        source: text!("CAPA pkg/cloud/services/eks/tags.go; EKS API model, TagKey"),
        max_length: Some(83),
        ..BLANK
    },
    NameRule {
        id: Borrowed("eks-node-group-name"),
        kinds: MANAGED_POOL,
        field: texts!["spec.eksNodegroupName"],
        ..EKS_NODE_GROUP
    },
    NameRule {
        id: Borrowed("eks-fargate-profile-name"),
        source: text!("EKS error in aws/aws-cdk#8706"),
        max_length: Some(100),
        ..FARGATE_PROFILE
    },
    NameRule {
        id: Borrowed("eks-fargate-profile-characters"),
        level: Action::Warn,
        source: text!("EKS's rule for its other names; unconfirmed"),
        characters: EKS_NAME.characters,
        first: EKS_NAME.first,
        ..FARGATE_PROFILE
    },
    // A prefix is compared in any case, and EKS is known to reserve only this one.
    NameRule {
        id: Borrowed("eks-fargate-profile-prefix"),
        when: list![is!("spec.profileName|namespace", "eks-*")],
        default: text!("{namespace}_{name}"),
        replace_dots: text!("_"),
        hashed_over: Some(99),
        source: text!("CAPA exp/webhooks; EKS error in pulumi/pulumi-eks#426"),
        forbidden_prefixes: texts!["eks-"],
        ..FARGATE_PROFILE
    },
    NameRule {
        id: Borrowed("eks-role-name"),
        kinds: kinds![
            AWS_MANAGED_CONTROL_PLANE,
            AWS_MANAGED_MACHINE_POOL,
            AWS_FARGATE_PROFILE
        ],
        characters: IAM_CHARACTERS,
        ..IAM_ROLE
    },
    NameRule {
        id: Borrowed("eks-default-role-name"),
        level: Action::Warn,
        kinds: CONTROL_PLANE,
        when: list![absent!("spec.roleName")],
        default: text!("{cluster}-iam-service-role"),
        hint: text!("This matters only with EKSEnableIAM."),
        ..IAM_ROLE
    },
    NameRule {
        id: Borrowed("aws-load-balancer-name"),
        kinds: CLUSTER,
        field: texts![
            "spec.controlPlaneLoadBalancer.name",
            "spec.secondaryControlPlaneLoadBalancer.name",
        ],
        becomes: text!("the load balancer name"),
        source: text!("CAPA's AWSCluster CRD"),
        max_length: Some(32),
        characters: CharSet::of("a-zA-Z0-9-"),
        first: ALPHANUMERIC,
        last: ALPHANUMERIC,
        ..BLANK
    },
    NameRule {
        id: Borrowed("aws-load-balancer-prefix"),
        when: list![
            is!(
                "spec.controlPlaneLoadBalancer.loadBalancerType",
                "nlb",
                "alb",
                "elb"
            ),
            PROVIDER_MANAGED,
        ],
        field: texts!["spec.controlPlaneLoadBalancer.name"],
        default: text!("{namespace}-{cluster}-apiserver"),
        replace_dots: text!("-"),
        hashed_over: Some(32),
        ..NOT_INTERNAL
    },
    NameRule {
        id: Borrowed("aws-secondary-load-balancer-prefix"),
        when: list![PROVIDER_MANAGED],
        field: texts!["spec.secondaryControlPlaneLoadBalancer.name"],
        ..NOT_INTERNAL
    },
    NameRule {
        id: Borrowed("aws-s3-bucket-name"),
        kinds: CLUSTER,
        field: texts!["spec.s3Bucket.name"],
        becomes: text!("the S3 bucket name"),
        source: text!("S3 bucket naming rules; CAPA api/v1beta2/s3bucket.go"),
        min_length: Some(3),
        max_length: Some(63),
        characters: CharSet::of("a-z0-9.-"),
        forbidden_words: texts![".."],
        forbidden_prefixes: texts!["xn--", "sthree-", "amzn-s3-demo-"],
        forbidden_suffixes: texts!["-s3alias", "--ol-s3", ".mrap", "--x-s3", "--table-s3"],
        forbidden_forms: list![Form::IpAddress],
        ..DNS_LABEL
    },
    NameRule {
        id: Borrowed("aws-event-rule-name"),
        level: Action::Warn,
        kinds: CLUSTER,
        when: list![PROVIDER_MANAGED],
        template: text!("{cluster}-ec2-rule"),
        becomes: text!("the EventBridge rule name"),
        source: text!("CAPA pkg/cloud/services/instancestate; EventBridge API model, PutRule"),
        hint: text!("This matters only with EventBridgeInstanceState."),
        max_length: Some(64),
        ..BLANK
    },
    // CAPA sends neither kind's `awsLaunchTemplate.name`.
    NameRule {
        id: Borrowed("aws-launch-template-name"),
        kinds: kinds![AWS_MACHINE_POOL],
        ..LAUNCH_TEMPLATE
    },
    NameRule {
        id: Borrowed("eks-launch-template-name"),
        level: Action::Warn,
        kinds: MANAGED_POOL,
        when: list![present!("spec.awsLaunchTemplate")],
        template: text!("{cluster}-control-plane-{name}"),
        hint: text!("It starts with the control plane's name, which may differ."),
        ..LAUNCH_TEMPLATE
    },
    // An AWSManagedMachinePool has the field too, but CAPA does not send it.
    NameRule {
        id: Borrowed("aws-lifecycle-hook-name"),
        kinds: kinds![AWS_MACHINE_POOL],
        field: texts!["spec.lifecycleHooks[].name"],
        becomes: text!("the lifecycle hook name"),
        source: text!(
            "CAPA pkg/cloud/services/autoscaling; Auto Scaling API model, PutLifecycleHook"
        ),
        max_length: Some(255),
        characters: CharSet::of("a-zA-Z0-9_/-"),
        ..BLANK
    },
    NameRule {
        id: Borrowed("aws-role-session-name"),
        kinds: kinds![AWS_CLUSTER_ROLE_IDENTITY],
        field: texts!["spec.sessionName"],
        source: text!("CAPA pkg/cloud/identity; STS API model, AssumeRole"),
        min_length: Some(2),
        characters: IAM_CHARACTERS,
        ..ROLE_SESSION
    },
    NameRule {
        id: Borrowed("rosa-cluster-name"),
        kinds: ROSA_CONTROL_PLANE,
        field: texts!["spec.rosaClusterName"],
        becomes: text!("the ROSA cluster name"),
        max_length: Some(54),
        ..ROSA_NAME
    },
    NameRule {
        id: Borrowed("rosa-domain-prefix"),
        kinds: ROSA_CONTROL_PLANE,
        field: texts!["spec.domainPrefix"],
        becomes: text!("the ROSA domain prefix"),
        ..ROSA_NAME
    },
    NameRule {
        id: Borrowed("rosa-node-pool-name"),
        kinds: kinds![ROSA_MACHINE_POOL],
        field: texts!["spec.nodePoolName"],
        becomes: text!("the ROSA node pool name"),
        ..ROSA_NAME
    },
    NameRule {
        id: Borrowed("rosa-session-name"),
        level: Action::Warn,
        kinds: ROSA_CONTROL_PLANE,
        field: texts!["spec.rosaClusterName"],
        template: text!("capa-session-{value}"),
        source: text!("CAPA controlplane/rosa/controllers; STS API model, AssumeRole"),
        hint: text!("This matters only if the installer role is in another account."),
        ..ROLE_SESSION
    },
    NameRule {
        id: Borrowed("rosa-network-stack-name"),
        kinds: kinds![ROSA_NETWORK],
        field: texts!["spec.stackName"],
        becomes: text!("the CloudFormation stack name"),
        source: text!("CAPA exp/controllers; CloudFormation API reference, CreateStack"),
        max_length: Some(128),
        characters: CharSet::of("a-zA-Z0-9-"),
        first: CharSet::of("a-zA-Z"),
        ..BLANK
    },
];
