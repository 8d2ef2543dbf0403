//! Google Cloud's resource types, each as its API's host and its own name.
//!
//! Only Compute Engine's discovery document has patterns for names. The others give limits in prose.
//! Crossplane's Upbound provider has presets for GKE clusters and node pools, so no row maps those.

use super::Source::{Discovery, Text};
use super::*;

/// The prose of the service's API reference, which its discovery document also carries.
const API_REFERENCE: Source = Text("the service's API reference");
const TERRAFORM: Source = Text("the validator in hashicorp/terraform-provider-google");
const PUBSUB_ERRORS: Source =
    Text("Pub/Sub's errors in googleapis/google-cloud-node#1694 and spinnaker/spinnaker#3880");

const fn bucket(most: u16) -> Limit {
    let limit = length(3, most).only("a-z0-9._-").ends("a-z0-9");
    limit.without(&["google"]).without_prefixes(&["goog"])
}

#[rustfmt::skip]
pub const TYPES: &[ResourceType] = &[
    row("bigquery.googleapis.com/Dataset", &length(1, 1024).only("a-zA-Z0-9_"), &[API_REFERENCE, TERRAFORM], &[upbound("bigquery", "Dataset"), kcc("bigquery", "BigQueryDataset")]),
    row("cloudkms.googleapis.com/CryptoKey", &length(1, 63).only(WORDS), &[API_REFERENCE], &[upbound("kms", "CryptoKey"), kcc("kms", "KMSCryptoKey")]),
    row("cloudkms.googleapis.com/KeyRing", &length(1, 63).only(WORDS), &[API_REFERENCE], &[upbound("kms", "KeyRing"), kcc("kms", "KMSKeyRing")]),
    row("cloudresourcemanager.googleapis.com/Project", &length(6, 30).only(LABEL).first("a-z").last("a-z0-9"), &[API_REFERENCE], &[kcc("resourcemanager", "Project")]),
    row("composer.googleapis.com/Environment", &length(1, 63).only(LABEL).first("a-z").last("a-z0-9"), &[TERRAFORM], &[upbound("composer", "Environment"), kcc("composer", "ComposerEnvironment")]),
    row("compute.googleapis.com/Address", &preset("gcp-instance-name"), &[Discovery("compute.v1", "Address")], &[upbound("compute", "Address"), upbound("compute", "GlobalAddress"), contrib("compute", "Address"), contrib("compute", "GlobalAddress"), kcc("compute", "ComputeAddress")]),
    row("compute.googleapis.com/Autoscaler", &preset("gcp-instance-name"), &[Discovery("compute.v1", "Autoscaler")], &[upbound("compute", "Autoscaler"), upbound("compute", "RegionAutoscaler"), kcc("compute", "ComputeAutoscaler"), kcc("compute", "ComputeRegionAutoscaler")]),
    row("compute.googleapis.com/BackendBucket", &preset("gcp-instance-name"), &[Discovery("compute.v1", "BackendBucket")], &[upbound("compute", "BackendBucket"), kcc("compute", "ComputeBackendBucket")]),
    row("compute.googleapis.com/BackendService", &preset("gcp-instance-name"), &[Discovery("compute.v1", "BackendService")], &[upbound("compute", "BackendService"), upbound("compute", "RegionBackendService"), kcc("compute", "ComputeBackendService")]),
    row("compute.googleapis.com/Disk", &preset("gcp-instance-name"), &[Discovery("compute.v1", "Disk")], &[upbound("compute", "Disk"), upbound("compute", "RegionDisk"), kcc("compute", "ComputeDisk")]),
    row("compute.googleapis.com/ExternalVpnGateway", &preset("gcp-instance-name"), &[Discovery("compute.v1", "ExternalVpnGateway")], &[upbound("compute", "ExternalVPNGateway"), kcc("compute", "ComputeExternalVPNGateway")]),
    row("compute.googleapis.com/Firewall", &preset("gcp-instance-name"), &[Discovery("compute.v1", "Firewall")], &[upbound("compute", "Firewall"), contrib("compute", "Firewall"), kcc("compute", "ComputeFirewall")]),
    row("compute.googleapis.com/ForwardingRule", &preset("gcp-instance-name"), &[Discovery("compute.v1", "ForwardingRule")], &[upbound("compute", "ForwardingRule"), upbound("compute", "GlobalForwardingRule"), kcc("compute", "ComputeForwardingRule")]),
    row("compute.googleapis.com/FutureReservation", &preset("gcp-instance-name"), &[Discovery("compute.v1", "FutureReservation")], &[kcc("compute", "ComputeFutureReservation")]),
    row("compute.googleapis.com/HealthCheck", &preset("gcp-instance-name"), &[Discovery("compute.v1", "HealthCheck")], &[upbound("compute", "HealthCheck"), upbound("compute", "RegionHealthCheck"), kcc("compute", "ComputeHealthCheck")]),
    row("compute.googleapis.com/HttpHealthCheck", &preset("gcp-instance-name"), &[Discovery("compute.v1", "HttpHealthCheck")], &[upbound("compute", "HTTPHealthCheck"), kcc("compute", "ComputeHTTPHealthCheck")]),
    row("compute.googleapis.com/HttpsHealthCheck", &preset("gcp-instance-name"), &[Discovery("compute.v1", "HttpsHealthCheck")], &[upbound("compute", "HTTPSHealthCheck"), kcc("compute", "ComputeHTTPSHealthCheck")]),
    row("compute.googleapis.com/Image", &preset("gcp-instance-name"), &[Discovery("compute.v1", "Image")], &[upbound("compute", "Image"), kcc("compute", "ComputeImage")]),
    row("compute.googleapis.com/Instance", &preset("gcp-instance-name"), &[Discovery("compute.v1", "Instance")], &[upbound("compute", "Instance"), kcc("compute", "ComputeInstance")]),
    row("compute.googleapis.com/InstanceGroup", &preset("gcp-instance-name"), &[Discovery("compute.v1", "InstanceGroup")], &[upbound("compute", "InstanceGroup"), kcc("compute", "ComputeInstanceGroup")]),
    row("compute.googleapis.com/InstanceGroupManager", &preset("gcp-instance-name"), &[Discovery("compute.v1", "InstanceGroupManager")], &[upbound("compute", "InstanceGroupManager"), upbound("compute", "RegionInstanceGroupManager").at(PARAMETER), kcc("compute", "ComputeInstanceGroupManager")]),
    row("compute.googleapis.com/InstanceTemplate", &preset("gcp-instance-name"), &[Discovery("compute.v1", "InstanceTemplate")], &[upbound("compute", "InstanceTemplate").at(PARAMETER), kcc("compute", "ComputeInstanceTemplate")]),
    row("compute.googleapis.com/Interconnect", &preset("gcp-instance-name"), &[Discovery("compute.v1", "Interconnect")], &[kcc("compute", "ComputeInterconnect")]),
    row("compute.googleapis.com/InterconnectAttachment", &preset("gcp-instance-name"), &[Discovery("compute.v1", "InterconnectAttachment")], &[upbound("compute", "InterconnectAttachment"), kcc("compute", "ComputeInterconnectAttachment")]),
    row("compute.googleapis.com/MachineImage", &preset("gcp-instance-name"), &[Discovery("compute.v1", "MachineImage")], &[kcc("compute", "ComputeMachineImage")]),
    row("compute.googleapis.com/Network", &preset("gcp-instance-name"), &[Discovery("compute.v1", "Network")], &[upbound("compute", "Network"), contrib("compute", "Network"), kcc("compute", "ComputeNetwork")]),
    row("compute.googleapis.com/NetworkAttachment", &preset("gcp-instance-name"), &[Discovery("compute.v1", "NetworkAttachment")], &[kcc("compute", "ComputeNetworkAttachment")]),
    row("compute.googleapis.com/NetworkEdgeSecurityService", &preset("gcp-instance-name"), &[Discovery("compute.v1", "NetworkEdgeSecurityService")], &[kcc("compute", "ComputeNetworkEdgeSecurityService")]),
    row("compute.googleapis.com/NetworkEndpointGroup", &preset("gcp-instance-name"), &[API_REFERENCE, TERRAFORM], &[upbound("compute", "NetworkEndpointGroup"), upbound("compute", "GlobalNetworkEndpointGroup"), upbound("compute", "RegionNetworkEndpointGroup"), kcc("compute", "ComputeNetworkEndpointGroup"), kcc("compute", "ComputeGlobalNetworkEndpointGroup"), kcc("compute", "ComputeRegionNetworkEndpointGroup")]),
    row("compute.googleapis.com/PacketMirroring", &preset("gcp-instance-name"), &[Discovery("compute.v1", "PacketMirroring")], &[upbound("compute", "PacketMirroring"), kcc("compute", "ComputePacketMirroring")]),
    row("compute.googleapis.com/Reservation", &preset("gcp-instance-name"), &[Discovery("compute.v1", "Reservation")], &[upbound("compute", "Reservation"), kcc("compute", "ComputeReservation")]),
    row("compute.googleapis.com/ResourcePolicy", &preset("gcp-instance-name"), &[Discovery("compute.v1", "ResourcePolicy")], &[upbound("compute", "ResourcePolicy"), kcc("compute", "ComputeResourcePolicy")]),
    row("compute.googleapis.com/Route", &preset("gcp-instance-name"), &[Discovery("compute.v1", "Route")], &[upbound("compute", "Route"), kcc("compute", "ComputeRoute")]),
    row("compute.googleapis.com/Router", &preset("gcp-instance-name"), &[Discovery("compute.v1", "Router")], &[upbound("compute", "Router"), contrib("compute", "Router"), kcc("compute", "ComputeRouter")]),
    row("compute.googleapis.com/RouterBgpPeer", &preset("gcp-instance-name"), &[Discovery("compute.v1", "RouterBgpPeer")], &[upbound("compute", "RouterPeer"), kcc("compute", "ComputeRouterPeer")]),
    row("compute.googleapis.com/RouterInterface", &preset("gcp-instance-name"), &[Discovery("compute.v1", "RouterInterface")], &[upbound("compute", "RouterInterface").at(PARAMETER), kcc("compute", "ComputeRouterInterface")]),
    row("compute.googleapis.com/RouterNat", &preset("gcp-instance-name"), &[Discovery("compute.v1", "RouterNat")], &[upbound("compute", "RouterNAT"), kcc("compute", "ComputeRouterNAT")]),
    row("compute.googleapis.com/SecurityPolicy", &preset("gcp-instance-name"), &[Discovery("compute.v1", "SecurityPolicy")], &[upbound("compute", "RegionSecurityPolicy"), upbound("compute", "SecurityPolicy"), kcc("compute", "ComputeSecurityPolicy")]),
    row("compute.googleapis.com/ServiceAttachment", &preset("gcp-instance-name"), &[Discovery("compute.v1", "ServiceAttachment")], &[upbound("compute", "ServiceAttachment"), kcc("compute", "ComputeServiceAttachment")]),
    row("compute.googleapis.com/Snapshot", &preset("gcp-instance-name"), &[Discovery("compute.v1", "Snapshot")], &[upbound("compute", "Snapshot"), kcc("compute", "ComputeSnapshot")]),
    row("compute.googleapis.com/SslCertificate", &preset("gcp-instance-name"), &[Discovery("compute.v1", "SslCertificate")], &[upbound("compute", "ManagedSSLCertificate"), upbound("compute", "RegionSSLCertificate"), upbound("compute", "SSLCertificate"), kcc("compute", "ComputeManagedSSLCertificate"), kcc("compute", "ComputeSSLCertificate")]),
    row("compute.googleapis.com/SslPolicy", &preset("gcp-instance-name"), &[Discovery("compute.v1", "SslPolicy")], &[upbound("compute", "RegionSSLPolicy"), upbound("compute", "SSLPolicy"), kcc("compute", "ComputeRegionSSLPolicy"), kcc("compute", "ComputeSSLPolicy")]),
    row("compute.googleapis.com/Subnetwork", &preset("gcp-instance-name"), &[Discovery("compute.v1", "Subnetwork")], &[upbound("compute", "Subnetwork"), contrib("compute", "Subnetwork"), kcc("compute", "ComputeSubnetwork")]),
    row("compute.googleapis.com/TargetGrpcProxy", &preset("gcp-instance-name"), &[Discovery("compute.v1", "TargetGrpcProxy")], &[upbound("compute", "TargetGRPCProxy"), kcc("compute", "ComputeTargetGRPCProxy")]),
    row("compute.googleapis.com/TargetHttpProxy", &preset("gcp-instance-name"), &[Discovery("compute.v1", "TargetHttpProxy")], &[upbound("compute", "RegionTargetHTTPProxy"), upbound("compute", "TargetHTTPProxy"), kcc("compute", "ComputeTargetHTTPProxy")]),
    row("compute.googleapis.com/TargetHttpsProxy", &preset("gcp-instance-name"), &[Discovery("compute.v1", "TargetHttpsProxy")], &[upbound("compute", "RegionTargetHTTPSProxy"), upbound("compute", "TargetHTTPSProxy"), kcc("compute", "ComputeTargetHTTPSProxy")]),
    row("compute.googleapis.com/TargetInstance", &preset("gcp-instance-name"), &[Discovery("compute.v1", "TargetInstance")], &[upbound("compute", "TargetInstance"), kcc("compute", "ComputeTargetInstance")]),
    row("compute.googleapis.com/TargetPool", &preset("gcp-instance-name"), &[Discovery("compute.v1", "TargetPool")], &[upbound("compute", "TargetPool"), kcc("compute", "ComputeTargetPool")]),
    row("compute.googleapis.com/TargetSslProxy", &preset("gcp-instance-name"), &[Discovery("compute.v1", "TargetSslProxy")], &[upbound("compute", "TargetSSLProxy"), kcc("compute", "ComputeTargetSSLProxy")]),
    row("compute.googleapis.com/TargetTcpProxy", &preset("gcp-instance-name"), &[Discovery("compute.v1", "TargetTcpProxy")], &[upbound("compute", "RegionTargetTCPProxy"), upbound("compute", "TargetTCPProxy"), kcc("compute", "ComputeTargetTCPProxy")]),
    row("compute.googleapis.com/TargetVpnGateway", &preset("gcp-instance-name"), &[Discovery("compute.v1", "TargetVpnGateway")], &[upbound("compute", "VPNGateway"), kcc("compute", "ComputeTargetVPNGateway")]),
    row("compute.googleapis.com/UrlMap", &preset("gcp-instance-name"), &[Discovery("compute.v1", "UrlMap")], &[upbound("compute", "RegionURLMap"), upbound("compute", "URLMap"), kcc("compute", "ComputeURLMap")]),
    row("compute.googleapis.com/VpnGateway", &preset("gcp-instance-name"), &[Discovery("compute.v1", "VpnGateway")], &[upbound("compute", "HaVPNGateway"), kcc("compute", "ComputeVPNGateway")]),
    row("compute.googleapis.com/VpnTunnel", &preset("gcp-instance-name"), &[Discovery("compute.v1", "VpnTunnel")], &[upbound("compute", "VPNTunnel"), kcc("compute", "ComputeVPNTunnel")]),
    row("container.googleapis.com/Cluster", &preset("gke-cluster-name"), &[], &[contrib("container", "Cluster"), kcc("container", "ContainerCluster")]),
    row("container.googleapis.com/NodePool", &preset("gke-node-pool-name"), &[], &[contrib("container", "NodePool"), kcc("container", "ContainerNodePool")]),
    row("datafusion.googleapis.com/Instance", &length(1, 30), &[API_REFERENCE], &[upbound("datafusion", "Instance"), kcc("datafusion", "DataFusionInstance")]),
    row("dataplex.googleapis.com/Lake", &length(1, 63), &[API_REFERENCE], &[upbound("dataplex", "Lake"), kcc("dataplex", "DataplexLake")]),
    row("dataplex.googleapis.com/Zone", &length(1, 63), &[API_REFERENCE], &[upbound("dataplex", "Zone"), kcc("dataplex", "DataplexZone")]),
    row("dataproc.googleapis.com/Cluster", &length(1, 55).only(LABEL).first("a-z").last("a-z0-9"), &[TERRAFORM], &[upbound("dataproc", "Cluster").at(PARAMETER), kcc("dataproc", "DataprocCluster")]),
    row("dns.googleapis.com/ManagedZone", &length(1, 63).only(LABEL).first("a-z").last("a-z0-9"), &[API_REFERENCE], &[upbound("dns", "ManagedZone"), kcc("dns", "DNSManagedZone")]),
    row("file.googleapis.com/Backup", &length(1, 63).only(LABEL).first("a-z").last("a-z0-9"), &[API_REFERENCE], &[upbound("filestore", "Backup"), kcc("filestore", "FilestoreBackup")]),
    row("file.googleapis.com/Snapshot", &length(1, 63).only(LABEL).first("a-z").last("a-z0-9"), &[API_REFERENCE], &[upbound("filestore", "Snapshot"), kcc("filestore", "FilestoreSnapshot")]),
    row("gkehub.googleapis.com/Membership", &length(1, 63).only(LABEL).ends("a-z0-9"), &[API_REFERENCE], &[upbound("gkehub", "Membership"), kcc("gkehub", "GKEHubMembership")]),
    row("iam.googleapis.com/ServiceAccount", &length(6, 30).only(LABEL).first("a-z").last("a-z0-9"), &[API_REFERENCE, TERRAFORM], &[upbound("cloudplatform", "ServiceAccount"), contrib("iam", "ServiceAccount"), kcc("iam", "IAMServiceAccount")]),
    row("iam.googleapis.com/WorkforcePool", &length(6, 63).only(LABEL), &[API_REFERENCE, TERRAFORM], &[kcc("iam", "IAMWorkforcePool")]),
    // Both sources also give a limit of 32, but Config Connector's samples have 57 characters.
    row("iam.googleapis.com/WorkforcePoolProvider", &at_least(4).only(LABEL), &[API_REFERENCE, TERRAFORM], &[kcc("iam", "IAMWorkforcePoolProvider")]),
    // Google names the pools of GKE and of a fleet after their project, as in `PROJECT.svc.id.goog`.
    row("iam.googleapis.com/WorkloadIdentityPool", &length(4, 32).only(LABEL).without_prefixes(&["gcp-"]).except(&[Like("*.id.goog", &ANY_LENGTH.only("a-z0-9.-"))]), &[API_REFERENCE, TERRAFORM], &[upbound("iam", "WorkloadIdentityPool"), kcc("iam", "IAMWorkloadIdentityPool")]),
    row("iam.googleapis.com/WorkloadIdentityPoolProvider", &length(4, 32).only(LABEL).without_prefixes(&["gcp-"]), &[API_REFERENCE, TERRAFORM], &[upbound("iam", "WorkloadIdentityPoolProvider"), kcc("iam", "IAMWorkloadIdentityPoolProvider")]),
    row("memcache.googleapis.com/Instance", &length(1, 40), &[API_REFERENCE], &[upbound("memcache", "Instance").at(PARAMETER), kcc("memcache", "MemcacheInstance")]),
    row("privateca.googleapis.com/CaPool", &length(1, 63).only(WORDS), &[API_REFERENCE], &[upbound("privateca", "CAPool"), kcc("privateca", "PrivateCACAPool")]),
    row("privateca.googleapis.com/Certificate", &length(1, 63).only(WORDS), &[API_REFERENCE], &[upbound("privateca", "Certificate"), kcc("privateca", "PrivateCACertificate")]),
    row("privateca.googleapis.com/CertificateAuthority", &length(1, 63).only(WORDS), &[API_REFERENCE], &[upbound("privateca", "CertificateAuthority"), kcc("privateca", "PrivateCACertificateAuthority")]),
    row("privateca.googleapis.com/CertificateTemplate", &length(1, 63).only(WORDS), &[API_REFERENCE], &[upbound("privateca", "CertificateTemplate"), kcc("privateca", "PrivateCACertificateTemplate")]),
    row("pubsub.googleapis.com/Subscription", &length(3, 255).only("a-zA-Z0-9%+._~-").first(LETTERS).without_prefixes(&["goog"]), &[API_REFERENCE, PUBSUB_ERRORS], &[upbound("pubsub", "Subscription"), contrib("pubsub", "Subscription"), kcc("pubsub", "PubSubSubscription")]),
    row("pubsub.googleapis.com/Topic", &length(3, 255).only("a-zA-Z0-9%+._~-").first(LETTERS).without_prefixes(&["goog"]), &[API_REFERENCE, PUBSUB_ERRORS], &[upbound("pubsub", "Topic"), contrib("pubsub", "Topic"), kcc("pubsub", "PubSubTopic")]),
    row("redis.googleapis.com/Cluster", &length(1, 63), &[API_REFERENCE], &[upbound("redis", "Cluster"), kcc("redis", "RedisCluster")]),
    row("redis.googleapis.com/Instance", &length(1, 41).only(LABEL).first("a-z").last("a-z0-9"), &[API_REFERENCE, TERRAFORM], &[upbound("redis", "Instance"), contrib("cache", "CloudMemorystoreInstance"), kcc("redis", "RedisInstance")]),
    row("secretmanager.googleapis.com/Secret", &length(1, 255).only(WORDS), &[API_REFERENCE], &[upbound("secretmanager", "Secret"), kcc("secretmanager", "SecretManagerSecret")]),
    row("servicedirectory.googleapis.com/Endpoint", &length(1, 63).only(LABEL).first("a-z").last("a-z0-9"), &[API_REFERENCE, TERRAFORM], &[kcc("servicedirectory", "ServiceDirectoryEndpoint")]),
    row("servicedirectory.googleapis.com/Namespace", &length(1, 63).only(LABEL).first("a-z").last("a-z0-9"), &[API_REFERENCE, TERRAFORM], &[kcc("servicedirectory", "ServiceDirectoryNamespace")]),
    row("servicedirectory.googleapis.com/Service", &length(1, 63).only(LABEL).first("a-z").last("a-z0-9"), &[API_REFERENCE, TERRAFORM], &[kcc("servicedirectory", "ServiceDirectoryService")]),
    row("spanner.googleapis.com/Database", &length(2, 30).only("a-z0-9_-").first("a-z").last("a-z0-9"), &[API_REFERENCE], &[upbound("spanner", "Database"), kcc("spanner", "SpannerDatabase")]),
    row("spanner.googleapis.com/Instance", &at_least(2).only(LABEL).first("a-z").last("a-z0-9"), &[API_REFERENCE, TERRAFORM], &[upbound("spanner", "Instance"), kcc("spanner", "SpannerInstance")]),
    row("storage.googleapis.com/Bucket", &bucket(63).except(&[Like("*.*", &bucket(222))]), &[Text("Cloud Storage bucket naming guidelines"), Text("the tests against the API in GoogleCloudPlatform/magic-modules#6353")], &[upbound("storage", "Bucket"), contrib("storage", "Bucket"), kcc("storage", "StorageBucket")]),
    row("workflows.googleapis.com/Workflow", &length(1, 64), &[API_REFERENCE], &[upbound("workflows", "Workflow").at(PARAMETER), kcc("workflows", "WorkflowsWorkflow")]),
];
