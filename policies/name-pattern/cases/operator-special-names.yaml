title: A cloud's own names, suffixes and reserved prefixes
policy: name-pattern
define:
  - &iot {apiVersion: iot.aws.upbound.io/v1beta1, kind: DomainConfiguration}
  - &pool {apiVersion: iam.cnrm.cloud.google.com/v1beta1, kind: IAMWorkloadIdentityPool}
  - &rule {apiVersion: network.azure.com/v1api20201101, kind: NetworkSecurityGroupsSecurityRule}
  - &vnet {apiVersion: network.azure.com/v1api20201101, kind: VirtualNetwork}
  - &workspace {apiVersion: desktopvirtualization.azure.upbound.io/v1beta1, kind: VirtualDesktopWorkspace}
  - &apps {apiVersion: desktopvirtualization.azure.upbound.io/v1beta1, kind: VirtualDesktopApplicationGroup}
  - &queue {apiVersion: sqs.services.k8s.aws/v1alpha1, kind: Queue}
  - &topic {apiVersion: sns.aws.upbound.io/v1beta1, kind: Topic}
  - &function {apiVersion: lambda.aws.upbound.io/v1beta1, kind: Function}
  - &vault {apiVersion: keyvault.azure.com/v1api20230701, kind: Vault}
  - &balancer {apiVersion: elbv2.services.k8s.aws/v1alpha1, kind: LoadBalancer}
  - &fargate {apiVersion: eks.aws.upbound.io/v1beta1, kind: FargateProfile}
steps:
  - create: {<<: *iot, metadata: {name: n1, annotations: {crossplane.io/external-name: "iot:Data-ATS"}}}
  - create: {<<: *iot, metadata: {name: n2, annotations: {crossplane.io/external-name: "iot/data"}}}
    expect: [{rule: crossplane-resource-name, level: deny}]
  - create: {<<: *pool, metadata: {name: n3}, spec: {resourceID: "acme-prod.svc.id.goog"}}
  - create: {<<: *pool, metadata: {name: n4}, spec: {resourceID: "gcp-aaaaaaaaaaaaaaaaaaaaaaaaaa.svc.id.goog"}}
  - create: {<<: *pool, metadata: {name: n5}, spec: {resourceID: "acme.prod"}}
    expect: [{rule: config-connector-resource-name, level: deny}]
  - create: {<<: *rule, metadata: {name: n6}, spec: {azureName: "_deny-all"}}
  - create: {<<: *rule, metadata: {name: n7}, spec: {azureName: "-deny-all"}}
    expect: [{rule: aso-resource-name, level: deny}]
  - create: {<<: *vnet, metadata: {name: n8}, spec: {azureName: "_hub"}}
  - create: {<<: *workspace, metadata: {name: n9, annotations: {crossplane.io/external-name: "Finance Desktops"}}}
  - create: {<<: *workspace, metadata: {name: n10, annotations: {crossplane.io/external-name: "Finance+Desktops"}}}
    expect: [{rule: crossplane-resource-name, level: deny}]
  - create: {<<: *apps, metadata: {name: n11, annotations: {crossplane.io/external-name: "@Finance Apps."}}}
  - create: {<<: *apps, metadata: {name: n12, annotations: {crossplane.io/external-name: "a+b"}}}
    expect: [{rule: crossplane-resource-name, level: deny}]
  - create: {<<: *queue, metadata: {name: n13}, spec: {queueName: "orders.fifo"}}
  - create: {<<: *queue, metadata: {name: n14}, spec: {queueName: "orders.prod"}}
    expect: [{rule: ack-resource-name, level: deny}]
  - create: {<<: *queue, metadata: {name: n15}, spec: {queueName: "orders.prod.fifo"}}
    expect: [{rule: ack-resource-name, level: deny}]
  - create: {<<: *topic, metadata: {name: n16, annotations: {crossplane.io/external-name: "orders.fifo"}}}
  - create: {<<: *topic, metadata: {name: n17, annotations: {crossplane.io/external-name: "orders.prod"}}}
    expect: [{rule: crossplane-resource-name, level: deny}]
  - create: {<<: *function, metadata: {name: n18, annotations: {crossplane.io/external-name: "orders-prod"}}}
  - create: {<<: *function, metadata: {name: n19, annotations: {crossplane.io/external-name: "orders.prod"}}}
    expect: [{rule: crossplane-resource-name, level: deny}]
  - create: {<<: *vault, metadata: {name: n20}, spec: {azureName: "team-vault"}}
  - create: {<<: *vault, metadata: {name: n21}, spec: {azureName: "team--vault"}}
    expect: [{rule: aso-resource-name, level: deny}]
  - create: {<<: *balancer, metadata: {name: n22}, spec: {name: "internalapi"}}
  - create: {<<: *balancer, metadata: {name: n23}, spec: {name: "internal-api"}}
    expect: [{rule: ack-resource-name, level: deny}]
  - create: {<<: *fargate, metadata: {name: n24, annotations: {crossplane.io/external-name: "EKS-default"}}}
  - create: {<<: *fargate, metadata: {name: n25, annotations: {crossplane.io/external-name: "eksdefault"}}}
  - create: {<<: *fargate, metadata: {name: n26, annotations: {crossplane.io/external-name: "eks-default"}}}
    expect: [{rule: crossplane-resource-name, level: deny}]
