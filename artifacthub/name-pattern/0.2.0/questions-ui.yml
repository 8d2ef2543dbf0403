# Written by `make generate`. Do not edit.
questions:
  - description: Whether the annotation `fleetwarden/waive` turns denials into warnings. Off by default, except in finalizer-guard.
    group: Settings
    label: allowWaivers
    required: false
    type: boolean
    variable: allowWaivers
  - description: The providers whose presets are off. For a single preset, use `levels`.
    group: Settings
    label: disablePresets
    required: false
    type: array[
    variable: disablePresets
  - description: Requests to leave alone. An entry applies when all of its fields match.
    group: Settings
    label: exempt
    required: false
    sequence_questions:
      - description: A group of that user.
        group: Settings
        label: groups
        required: false
        type: array[
        variable: groups
      - description: Labels that the object must all have.
        group: Settings
        label: labels
        required: false
        type: map[
        variable: labels
      - description: The object's name.
        group: Settings
        label: names
        required: false
        type: array[
        variable: names
      - description: The object's namespace.
        group: Settings
        label: namespaces
        required: false
        type: array[
        variable: namespaces
      - description: Why the entry exists, for those who read the settings.
        group: Settings
        label: reason
        required: false
        type: string
        variable: reason
      - description: Rule ids. Without it, the entry covers every rule.
        group: Settings
        label: rules
        required: false
        type: array[
        variable: rules
      - description: The last day (in UTC) or the last RFC 3339 time at which the entry applies.
        group: Settings
        label: until
        required: false
        type: string
        variable: until
      - description: The user who sends the request.
        group: Settings
        label: users
        required: false
        type: array[
        variable: users
    type: sequence[
    variable: exempt
  - description: A ceiling for all rules, for a rollout. The audit scan ignores it.
    group: Settings
    label: level
    options:
      - warn
      - deny
    required: false
    type: enum
    variable: level
  - description: The user as which policy-server makes its look-ups, so that their grants can be checked with no error in its log. The chart sets it on its own server.
    group: Settings
    label: lookupUser
    required: false
    type: string
    variable: lookupUser
  - default: allow
    description: What a failed look-up does at admission. The default is to allow, with a warning.
    group: Settings
    label: onLookupError
    options:
      - allow
      - deny
    required: false
    type: enum
    variable: onLookupError
  - description: Globs for the users whose restores only warn. The default is a ServiceAccount named `velero` or `velero-server`, in the namespace `velero` or `openshift-adp`.
    group: Settings
    label: restoreUsers
    required: false
    type: array[
    variable: restoreUsers
  - description: A name that will not do as the AKS cluster name.
    group: Rule levels
    label: aks-cluster-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.aks-cluster-name
  - description: A name that will not do as the AKS cluster name.
    group: Rule levels
    label: aks-cluster-name-reserved
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.aks-cluster-name-reserved
  - description: A name that will not do as the AKS DNS prefix.
    group: Rule levels
    label: aks-dns-prefix
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.aks-dns-prefix
  - description: A name that will not do as the AKS node resource group.
    group: Rule levels
    label: aks-node-resource-group
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.aks-node-resource-group
  - description: A name that will not do as the resource group name.
    group: Rule levels
    label: aks-resource-group
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.aks-resource-group
  - description: A name that will not do as the virtual network name.
    group: Rule levels
    label: aks-vnet-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.aks-vnet-name
  - description: A name that will not do as the subnet name.
    group: Rule levels
    label: aks-subnet-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.aks-subnet-name
  - description: A name that will not do as the fleet member name.
    group: Rule levels
    label: aks-fleet-member-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.aks-fleet-member-name
  - description: A name that will not do as the fleet's update group.
    group: Rule levels
    label: aks-fleet-group-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.aks-fleet-group-name
  - description: A name that will not do as the resource group name.
    group: Rule levels
    label: aks-vnet-resource-group
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.aks-vnet-resource-group
  - description: A name that will not do as the name of a network resource.
    group: Rule levels
    label: aks-private-endpoint-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.aks-private-endpoint-name
  - description: A name that will not do as the private endpoint name.
    group: Rule levels
    label: aks-private-endpoint-length
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.aks-private-endpoint-length
  - description: A name that will not do as the AKS node pool name.
    group: Rule levels
    label: aks-node-pool-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.aks-node-pool-name
  - description: A name that will not do as the AKS Windows node pool name.
    group: Rule levels
    label: aks-windows-node-pool-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.aks-windows-node-pool-name
  - description: A name that will not do as the AKS cluster name.
    group: Rule levels
    label: aso-cluster-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.aso-cluster-name
  - description: A name that will not do as the AKS DNS prefix.
    group: Rule levels
    label: aso-dns-prefix
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.aso-dns-prefix
  - description: A name that will not do as the AKS node resource group.
    group: Rule levels
    label: aso-node-resource-group
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.aso-node-resource-group
  - description: A name that will not do as the AKS node resource group.
    group: Rule levels
    label: aso-default-node-resource-group
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.aso-default-node-resource-group
  - description: A name that will not do as the AKS node pool name.
    group: Rule levels
    label: aso-node-pool-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.aso-node-pool-name
  - description: A name that will not do as the AKS Windows node pool name.
    group: Rule levels
    label: aso-windows-node-pool-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.aso-windows-node-pool-name
  - description: A name that will not do as the resource group name.
    group: Rule levels
    label: aso-resource-group
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.aso-resource-group
  - description: A name that will not do as the stem of the cluster's network resource names.
    group: Rule levels
    label: azure-cluster-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.azure-cluster-name
  - description: A name that will not do as the VM name and its Node's hostname label.
    group: Rule levels
    label: azure-vm-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.azure-vm-name
  - description: A name that will not do as the VM and host name.
    group: Rule levels
    label: azure-vm-name-dots
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.azure-vm-name-dots
  - description: A name that will not do as the Windows computer name.
    group: Rule levels
    label: azure-windows-vm-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.azure-windows-vm-name
  - description: A name that will not do as the managed disk name.
    group: Rule levels
    label: azure-data-disk-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.azure-data-disk-name
  - description: A name that will not do as the managed disk name.
    group: Rule levels
    label: azure-windows-data-disk-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.azure-windows-data-disk-name
  - description: A name that will not do as the scale set's host name prefix.
    group: Rule levels
    label: azure-scale-set-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.azure-scale-set-name
  - description: A name that will not do as the scale set's host name prefix.
    group: Rule levels
    label: azure-scale-set-name-dots
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.azure-scale-set-name-dots
  - description: A name that will not do as the Windows computer name prefix.
    group: Rule levels
    label: azure-windows-scale-set-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.azure-windows-scale-set-name
  - description: A name that will not do as the VM name.
    group: Rule levels
    label: azure-machine-prefix-dots
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.azure-machine-prefix-dots
  - description: A name that will not do as the VM name.
    group: Rule levels
    label: azure-machine-template-dots
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.azure-machine-template-dots
  - description: A name that will not do as the managed disk name.
    group: Rule levels
    label: azure-scale-set-disk-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.azure-scale-set-disk-name
  - description: A name that will not do as the availability set name.
    group: Rule levels
    label: azure-availability-set-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.azure-availability-set-name
  - description: A name that will not do as the public IP's DNS label.
    group: Rule levels
    label: azure-dns-label
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.azure-dns-label
  - description: A name that will not do as the public IP's DNS label.
    group: Rule levels
    label: azure-dns-label-reserved
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.azure-dns-label-reserved
  - description: A name that will not do as the public IP's DNS label.
    group: Rule levels
    label: azure-dns-label-own-domain
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.azure-dns-label-own-domain
  - description: A name that will not do as the resource group name.
    group: Rule levels
    label: azure-resource-group
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.azure-resource-group
  - description: A name that will not do as the virtual network name.
    group: Rule levels
    label: azure-vnet-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.azure-vnet-name
  - description: A name that will not do as the name of a network resource.
    group: Rule levels
    label: azure-network-resource-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.azure-network-resource-name
  - description: A name that will not do as the name of the NAT gateway's public IP.
    group: Rule levels
    label: azure-nat-gateway-ip-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.azure-nat-gateway-ip-name
  - description: A name that will not do as the backend pool name.
    group: Rule levels
    label: azure-backend-pool-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.azure-backend-pool-name
  - description: A name that will not do as the peering name.
    group: Rule levels
    label: azure-vnet-peering-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.azure-vnet-peering-name
  - description: A name that will not do as the name of a network resource.
    group: Rule levels
    label: azure-api-load-balancer-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.azure-api-load-balancer-name
  - description: A name that will not do as the frontend name.
    group: Rule levels
    label: azure-frontend-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.azure-frontend-name
  - description: A name that will not do as the frontend name.
    group: Rule levels
    label: azure-default-frontend-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.azure-default-frontend-name
  - description: A name that will not do as the frontend name.
    group: Rule levels
    label: azure-node-frontend-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.azure-node-frontend-name
  - description: A name that will not do as the frontend name.
    group: Rule levels
    label: azure-control-plane-frontend-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.azure-control-plane-frontend-name
  - description: A name that will not do as the load balancing rule name.
    group: Rule levels
    label: azure-load-balancing-rule-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.azure-load-balancing-rule-name
  - description: A name that will not do as the backend pool name.
    group: Rule levels
    label: azure-outbound-backend-pool-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.azure-outbound-backend-pool-name
  - description: A name that will not do as the NAT gateway name.
    group: Rule levels
    label: azure-nat-gateway-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.azure-nat-gateway-name
  - description: A name that will not do as the name of the bastion's IP configuration.
    group: Rule levels
    label: azure-bastion-ip-configuration
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.azure-bastion-ip-configuration
  - description: A name that will not do as the public IP's DNS label.
    group: Rule levels
    label: azure-public-ip-dns-label
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.azure-public-ip-dns-label
  - description: A name that will not do as the security rule name.
    group: Rule levels
    label: azure-security-rule-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.azure-security-rule-name
  - description: A name that will not do as the security rule name.
    group: Rule levels
    label: azure-security-rule-name-own-vnet
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.azure-security-rule-name-own-vnet
  - description: A name that will not do as the private endpoint name.
    group: Rule levels
    label: azure-private-endpoint-length
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.azure-private-endpoint-length
  - description: A name that will not do as the resource group name.
    group: Rule levels
    label: azure-private-dns-resource-group
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.azure-private-dns-resource-group
  - description: A name that will not do as the EKS cluster name.
    group: Rule levels
    label: eks-cluster-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.eks-cluster-name
  - description: A name that will not do as the end of the tag key sigs.k8s.io/cluster-api-provider-aws/cluster/NAME.
    group: Rule levels
    label: eks-cluster-tag-key
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.eks-cluster-tag-key
  - description: A name that will not do as the EKS node group name.
    group: Rule levels
    label: eks-node-group-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.eks-node-group-name
  - description: A name that will not do as the Fargate profile name.
    group: Rule levels
    label: eks-fargate-profile-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.eks-fargate-profile-name
  - description: A name that will not do as the Fargate profile name.
    group: Rule levels
    label: eks-fargate-profile-characters
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.eks-fargate-profile-characters
  - description: A name that will not do as the Fargate profile name.
    group: Rule levels
    label: eks-fargate-profile-prefix
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.eks-fargate-profile-prefix
  - description: A name that will not do as the IAM role name.
    group: Rule levels
    label: eks-role-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.eks-role-name
  - description: A name that will not do as the IAM role name.
    group: Rule levels
    label: eks-default-role-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.eks-default-role-name
  - description: A name that will not do as the load balancer name.
    group: Rule levels
    label: aws-load-balancer-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.aws-load-balancer-name
  - description: A name that will not do as the load balancer name.
    group: Rule levels
    label: aws-load-balancer-prefix
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.aws-load-balancer-prefix
  - description: A name that will not do as the load balancer name.
    group: Rule levels
    label: aws-secondary-load-balancer-prefix
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.aws-secondary-load-balancer-prefix
  - description: A name that will not do as the S3 bucket name.
    group: Rule levels
    label: aws-s3-bucket-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.aws-s3-bucket-name
  - description: A name that will not do as the EventBridge rule name.
    group: Rule levels
    label: aws-event-rule-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.aws-event-rule-name
  - description: A name that will not do as the launch template name.
    group: Rule levels
    label: aws-launch-template-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.aws-launch-template-name
  - description: A name that will not do as the launch template name.
    group: Rule levels
    label: eks-launch-template-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.eks-launch-template-name
  - description: A name that will not do as the lifecycle hook name.
    group: Rule levels
    label: aws-lifecycle-hook-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.aws-lifecycle-hook-name
  - description: A name that will not do as the role session name.
    group: Rule levels
    label: aws-role-session-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.aws-role-session-name
  - description: A name that will not do as the ROSA cluster name.
    group: Rule levels
    label: rosa-cluster-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.rosa-cluster-name
  - description: A name that will not do as the ROSA domain prefix.
    group: Rule levels
    label: rosa-domain-prefix
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.rosa-domain-prefix
  - description: A name that will not do as the ROSA node pool name.
    group: Rule levels
    label: rosa-node-pool-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.rosa-node-pool-name
  - description: A name that will not do as the role session name.
    group: Rule levels
    label: rosa-session-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.rosa-session-name
  - description: A name that will not do as the CloudFormation stack name.
    group: Rule levels
    label: rosa-network-stack-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.rosa-network-stack-name
  - description: A name that will not do as the GKE cluster name.
    group: Rule levels
    label: gke-cluster-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.gke-cluster-name
  - description: A name that will not do as the GKE node pool name.
    group: Rule levels
    label: gke-node-pool-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.gke-node-pool-name
  - description: A name that will not do as the load balancer name.
    group: Rule levels
    label: gcp-cluster-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.gcp-cluster-name
  - description: A name that will not do as the load balancer name.
    group: Rule levels
    label: gcp-load-balancer-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.gcp-load-balancer-name
  - description: A name that will not do as the firewall rule name.
    group: Rule levels
    label: gcp-firewall-rule-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.gcp-firewall-rule-name
  - description: A name that will not do as the instance group name.
    group: Rule levels
    label: gcp-instance-group-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.gcp-instance-group-name
  - description: A name that will not do as a part of the instance group name.
    group: Rule levels
    label: gcp-instance-group-tag
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.gcp-instance-group-tag
  - description: A name that will not do as the VPC network name.
    group: Rule levels
    label: gcp-network-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.gcp-network-name
  - description: A name that will not do as the router name.
    group: Rule levels
    label: gcp-router-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.gcp-router-name
  - description: A name that will not do as the instance name.
    group: Rule levels
    label: gcp-instance-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.gcp-instance-name
  - description: A name that will not do as the instance name.
    group: Rule levels
    label: gcp-machine-prefix
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.gcp-machine-prefix
  - description: A name that will not do as the instance name.
    group: Rule levels
    label: gcp-machine-template-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.gcp-machine-template-name
  - description: A name that will not do as the subnet name.
    group: Rule levels
    label: gcp-subnet-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.gcp-subnet-name
  - description: A name that will not do as the internal load balancer name.
    group: Rule levels
    label: gcp-internal-load-balancer-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.gcp-internal-load-balancer-name
  - description: A name that will not do as the managed instance group name.
    group: Rule levels
    label: gcp-managed-instance-group-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.gcp-managed-instance-group-name
  - description: A name that will not do as the start of its instances' names.
    group: Rule levels
    label: gcp-base-instance-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.gcp-base-instance-name
  - description: A name that will not do as a network tag.
    group: Rule levels
    label: gcp-network-tag
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.gcp-network-tag
  - description: A name that will not do as a network tag.
    group: Rule levels
    label: gke-network-tag
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.gke-network-tag
  - description: A name that will not do as its instances' network tag.
    group: Rule levels
    label: gcp-cluster-tag
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.gcp-cluster-tag
  - description: A name that will not do as a network tag.
    group: Rule levels
    label: gcp-control-plane-tag
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.gcp-control-plane-tag
  - description: A name that will not do as the secondary range name.
    group: Rule levels
    label: gcp-secondary-range-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.gcp-secondary-range-name
  - description: A name that will not do as the secondary range name.
    group: Rule levels
    label: gke-pod-range-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.gke-pod-range-name
  - description: A name that will not do as the firewall rule name.
    group: Rule levels
    label: gcp-custom-firewall-rule-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.gcp-custom-firewall-rule-name
  - description: A name that will not do as the label key of its cloud resources.
    group: Rule levels
    label: hetzner-cluster-label
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.hetzner-cluster-label
  - description: A name that will not do as the label key of its cloud resources.
    group: Rule levels
    label: hetzner-server-label
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.hetzner-server-label
  - description: A name that will not do as a label value of the server.
    group: Rule levels
    label: hetzner-machine-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.hetzner-machine-name
  - description: A name that will not do as the instance name.
    group: Rule levels
    label: ibm-instance-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.ibm-instance-name
  - description: A name that will not do as the instance name.
    group: Rule levels
    label: ibm-machine-prefix
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.ibm-machine-prefix
  - description: A name that will not do as the instance name.
    group: Rule levels
    label: ibm-machine-template-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.ibm-machine-template-name
  - description: A name that will not do as the VPC name.
    group: Rule levels
    label: ibm-vpc-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.ibm-vpc-name
  - description: A name that will not do as the subnet name.
    group: Rule levels
    label: ibm-subnet-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.ibm-subnet-name
  - description: A name that will not do as the backend pool name.
    group: Rule levels
    label: ibm-backend-pool-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.ibm-backend-pool-name
  - description: A name that will not do as the VPC name.
    group: Rule levels
    label: ibm-network-vpc-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.ibm-network-vpc-name
  - description: A name that will not do as the public gateway name.
    group: Rule levels
    label: ibm-public-gateway-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.ibm-public-gateway-name
  - description: A name that will not do as the backend pool name.
    group: Rule levels
    label: ibm-powervs-backend-pool-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.ibm-powervs-backend-pool-name
  - description: A name that will not do as the TenantControlPlane's name.
    group: Rule levels
    label: kamaji-control-plane-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.kamaji-control-plane-name
  - description: A name that will not do as the API server's Service name.
    group: Rule levels
    label: kamaji-tenant-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.kamaji-tenant-name
  - description: A name that will not do as the API server's Service name.
    group: Rule levels
    label: kubevirt-service-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.kubevirt-service-name
  - description: A name that will not do as the API server's Service name.
    group: Rule levels
    label: kubevirt-service-name-digit-first
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.kubevirt-service-name-digit-first
  - description: A name that will not do as a label value of the VirtualMachine.
    group: Rule levels
    label: kubevirt-machine-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.kubevirt-machine-name
  - description: A name that will not do as the Linode label.
    group: Rule levels
    label: linode-label
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.linode-label
  - description: A name that will not do as the Linode label.
    group: Rule levels
    label: linode-instance-label
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.linode-instance-label
  - description: A name that will not do as the Linode label.
    group: Rule levels
    label: linode-long-label
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.linode-long-label
  - description: A name that will not do as the Linode label in CAPL v0.9.8 and later.
    group: Rule levels
    label: linode-webhook-label
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.linode-webhook-label
  - description: A name that will not do as the LinodeMachine's name in CAPL v0.9.8 and later.
    group: Rule levels
    label: linode-worker-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.linode-worker-name
  - description: A name that will not do as the LinodeMachine's name in CAPL v0.9.8 and later.
    group: Rule levels
    label: linode-control-plane-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.linode-control-plane-name
  - description: A name that will not do as the LinodeMachine's name in CAPL v0.9.8 and later.
    group: Rule levels
    label: linode-machine-template-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.linode-machine-template-name
  - description: A name that will not do as the VPC's label.
    group: Rule levels
    label: linode-vpc-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.linode-vpc-name
  - description: A name that will not do as the subnet's label.
    group: Rule levels
    label: linode-subnet-label
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.linode-subnet-label
  - description: A name that will not do as the control plane namespace.
    group: Rule levels
    label: hypershift-namespace
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.hypershift-namespace
  - description: A name that will not do as every NodePool's spec.clusterName.
    group: Rule levels
    label: hypershift-cluster-name-dots
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.hypershift-cluster-name-dots
  - description: A name that will not do as the name of a Cluster API Cluster.
    group: Rule levels
    label: hypershift-infra-id
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.hypershift-infra-id
  - description: A name that will not do as its instances' network tag.
    group: Rule levels
    label: hypershift-gcp-infra-id
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.hypershift-gcp-infra-id
  - description: A name that will not do as a MachineDeployment's name and a label value.
    group: Rule levels
    label: hypershift-node-pool-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.hypershift-node-pool-name
  - description: A name that will not do as the instance name.
    group: Rule levels
    label: hypershift-gcp-node-pool-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.hypershift-gcp-node-pool-name
  - description: A name that will not do as the name of a VM's network interface.
    group: Rule levels
    label: hypershift-kubevirt-network
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.hypershift-kubevirt-network
  - description: A name that will not do as a label value.
    group: Rule levels
    label: capi-label-value
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.capi-label-value
  - description: A name that will not do as the GKE cluster name.
    group: Rule levels
    label: crossplane-gke-cluster-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.crossplane-gke-cluster-name
  - description: A name that will not do as the GKE node pool name.
    group: Rule levels
    label: crossplane-gke-node-pool-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.crossplane-gke-node-pool-name
  - description: A name that will not do as the EKS cluster name.
    group: Rule levels
    label: crossplane-eks-cluster-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.crossplane-eks-cluster-name
  - description: A name that will not do as the EKS node group name.
    group: Rule levels
    label: crossplane-eks-node-group-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.crossplane-eks-node-group-name
  - description: A name that will not do as the AKS cluster name.
    group: Rule levels
    label: crossplane-aks-cluster-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.crossplane-aks-cluster-name
  - description: A name that will not do as the AKS node pool name.
    group: Rule levels
    label: crossplane-aks-node-pool-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.crossplane-aks-node-pool-name
  - description: A name that will not do as the AKS Windows node pool name.
    group: Rule levels
    label: crossplane-aks-windows-node-pool-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.crossplane-aks-windows-node-pool-name
  - description: A name that will not do as the AKS node pool name.
    group: Rule levels
    label: crossplane-aks-default-pool-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.crossplane-aks-default-pool-name
  - description: A name that will not do as the AKS node pool name.
    group: Rule levels
    label: crossplane-aks-default-pool-name-v1beta1
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.crossplane-aks-default-pool-name-v1beta1
  - description: A name that will not do as a label value of each NodeClaim.
    group: Rule levels
    label: karpenter-node-pool-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.karpenter-node-pool-name
  - description: A name that will not do as a label value of each NodeClaim.
    group: Rule levels
    label: karpenter-node-class-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.karpenter-node-class-name
  - description: A name that will not do as the name of a Fleet cluster and a label value.
    group: Rule levels
    label: rancher-cluster-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.rancher-cluster-name
  - description: A name that will not do as a label value.
    group: Rule levels
    label: rancher-pool-label
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.rancher-pool-label
  - description: A name that will not do as the MachineDeployment's name.
    group: Rule levels
    label: rancher-pool-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.rancher-pool-name
  - description: A name that will not do as the AKS cluster name.
    group: Rule levels
    label: rancher-aks-cluster-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.rancher-aks-cluster-name
  - description: A name that will not do as the AKS node pool name.
    group: Rule levels
    label: rancher-aks-node-pool-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.rancher-aks-node-pool-name
  - description: A name that will not do as the EKS cluster name.
    group: Rule levels
    label: rancher-eks-cluster-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.rancher-eks-cluster-name
  - description: A name that will not do as the EKS node group name.
    group: Rule levels
    label: rancher-eks-node-group-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.rancher-eks-node-group-name
  - description: A name that will not do as the GKE cluster name.
    group: Rule levels
    label: rancher-gke-cluster-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.rancher-gke-cluster-name
  - description: A name that will not do as the GKE node pool name.
    group: Rule levels
    label: rancher-gke-node-pool-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.rancher-gke-node-pool-name
  - description: A name that will not do as the pods' controller-revision-hash label.
    group: Rule levels
    label: statefulset-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.statefulset-name
  - description: A name that will not do as the stem of its pods' host names.
    group: Rule levels
    label: statefulset-name-dots
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.statefulset-name-dots
  - description: A name that will not do as the stem of its Jobs' names.
    group: Rule levels
    label: cronjob-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.cronjob-name
  - description: A name that will not do as the pods' job-name label.
    group: Rule levels
    label: job-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.job-name
  - description: A name that will not do as the last pod's host name.
    group: Rule levels
    label: indexed-job-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.indexed-job-name
  - description: A name that will not do as a DNS label.
    group: Rule levels
    label: service-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.service-name
  - description: A name that will not do as a DNS label.
    group: Rule levels
    label: service-name-digit-first
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.service-name-digit-first
  - description: A cluster on AWS or Azure would get the cloud resources of another.
    group: Rule levels
    label: shared-cloud-resources
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.shared-cloud-resources
  - description: A name that Crossplane would pass to a cloud that refuses it.
    group: Rule levels
    label: crossplane-resource-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.crossplane-resource-name
  - description: A name that Azure Service Operator would pass to a cloud that refuses it.
    group: Rule levels
    label: aso-resource-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.aso-resource-name
  - description: A name that AWS Controllers for Kubernetes would pass to a cloud that refuses it.
    group: Rule levels
    label: ack-resource-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.ack-resource-name
  - description: A name that Config Connector would pass to a cloud that refuses it.
    group: Rule levels
    label: config-connector-resource-name
    options:
      - deny
      - warn
      - "off"
    required: false
    type: enum
    variable: levels.config-connector-resource-name
