title: An operator that a night of node drains can take down
policy: ha-pdb
steps:
  - review: ../requests/deployment-create.json
    expect: [{rule: missing-budget, level: deny}]
  - title: "A budget with maxUnavailable: 1."
    review: ../requests/pdb-create.json
  - title: Then the same Deployment.
    review: ../requests/deployment-create.json
