# cluster-api-provider-azure#3874: Azure would neither create nor delete this cluster.
title: An AKS cluster named test.cluster.name is refused
policy: name-pattern
tags: [sample, origin]
steps:
  - review: ../../../tests/requests/aks-create-dotted-name.json
    expect:
      - rule: aks-cluster-name
        level: deny
        says:
          - 'metadata.name "test.cluster.name"'
          - "may not contain '.'"
          - 'Name it "test-cluster-name".'
