title: A two-replica operator with no budget is refused
policy: ha-pdb
tags: [sample, origin]
steps:
  - review: ../../../tests/requests/deployment-create.json
    expect:
      - {rule: missing-budget, level: deny, says: [Deployment operator has 2 replicas, "maxUnavailable: 1"]}
