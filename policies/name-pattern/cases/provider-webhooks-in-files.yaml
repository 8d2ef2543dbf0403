title: What Linode's and Kamaji's own webhooks refuse is found in files
policy: name-pattern
define:
  - &LinodeCluster {apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2, kind: LinodeCluster}
  - &LinodeFirewall {apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2, kind: LinodeFirewall}
  - &LinodeVPC {apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2, kind: LinodeVPC}
  - &TenantControlPlane {apiVersion: kamaji.clastix.io/v1alpha1, kind: TenantControlPlane}
cluster:
  - <<: *LinodeCluster
    metadata: {name: abcdefghijabcdefghijabcdefghijab}
  - <<: *LinodeCluster
    metadata: {name: abcdefghijabcdefghijabcdefghijabc}
  - <<: *LinodeFirewall
    metadata: {name: abc}
  - <<: *LinodeFirewall
    metadata: {name: ab}
  - <<: *LinodeVPC
    metadata: {name: fits}
    spec: {subnets: [{label: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcd}]}
  - <<: *LinodeVPC
    metadata: {name: over}
    spec: {subnets: [{label: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcde}]}
  - <<: *TenantControlPlane
    metadata: {name: t7}
  - <<: *TenantControlPlane
    metadata: {name: 7t}
steps:
  - check: {}
    expect:
      - {rule: linode-label, level: deny, name: abcdefghijabcdefghijabcdefghijabc}
      - {rule: linode-label, level: deny, name: ab}
      - {rule: linode-subnet-label, level: deny, name: over}
      - {rule: kamaji-tenant-name, level: deny, name: 7t}
