title: A NodePool's name and its node class's are label values
policy: name-pattern
define:
  - &NodePool {apiVersion: karpenter.sh/v1, kind: NodePool}
steps:
  - create:
      <<: *NodePool
      metadata: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabc}
  - create:
      <<: *NodePool
      metadata: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcd}
    expect: [{rule: karpenter-node-pool-name, level: deny}]
  - create:
      <<: *NodePool
      metadata: {name: demo-3}
      spec: {template: {spec: {nodeClassRef: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabc}}}}
  - create:
      <<: *NodePool
      metadata: {name: demo-4}
      spec: {template: {spec: {nodeClassRef: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcd}}}}
    expect: [{rule: karpenter-node-class-name, level: deny}]
