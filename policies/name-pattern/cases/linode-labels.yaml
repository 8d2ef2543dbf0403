title: A Linode label is denied only if every version of CAPL, or Linode, refuses it
policy: name-pattern
define:
  - &linode {apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2}
  - &newer {rule: linode-webhook-label, level: warn, says: v0.9.8}
cluster:
  - {<<: *linode, kind: LinodeFirewall, metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}}
  - {<<: *linode, kind: LinodeFirewall, metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}}
  - {<<: *linode, kind: LinodeMachine, metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}}
  - {<<: *linode, kind: LinodeMachine, metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}}
  - {<<: *linode, kind: LinodeMachine, metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}}
  - {<<: *linode, kind: LinodeVPC, metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}}
  - {<<: *linode, kind: LinodeVPC, metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}}
steps:
  - check: {}
    expect:
      - {rule: linode-label, level: deny}
      - {rule: linode-instance-label, level: deny}
      - {rule: linode-long-label, level: deny}
      - *newer
      - *newer
      - *newer
      - *newer
