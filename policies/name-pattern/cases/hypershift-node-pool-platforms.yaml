title: A NodePool's networks on KubeVirt, and its name on GCP
policy: name-pattern
steps:
  - create: {apiVersion: hypershift.openshift.io/v1beta1, kind: NodePool, metadata: {name: a}, spec: {platform: {type: KubeVirt, kubevirt: {additionalNetworks: [{name: lab/vlan-20}]}}}}
  - create: {apiVersion: hypershift.openshift.io/v1beta1, kind: NodePool, metadata: {name: b}, spec: {platform: {type: KubeVirt, kubevirt: {additionalNetworks: [{name: lab/vlan.20}]}}}}
    expect: [{rule: hypershift-kubevirt-network, level: deny}]
  - create: {apiVersion: hypershift.openshift.io/v1beta1, kind: NodePool, metadata: {name: workers}, spec: {platform: {type: GCP}}}
  - create: {apiVersion: hypershift.openshift.io/v1beta1, kind: NodePool, metadata: {name: 7-workers}, spec: {platform: {type: GCP}}}
    expect: [{rule: hypershift-gcp-node-pool-name, level: deny}]
  - create: {apiVersion: hypershift.openshift.io/v1beta1, kind: NodePool, metadata: {name: eu.workers}, spec: {platform: {type: GCP}}}
    expect: [{rule: hypershift-gcp-node-pool-name, level: deny}]
  - create: {apiVersion: hypershift.openshift.io/v1beta1, kind: NodePool, metadata: {name: 8-workers}, spec: {platform: {type: AWS}}}
