title: Deleting the operator's only budget warns
policy: ha-pdb
tags: [sample]
cluster:
  - from: ../../../tests/requests/deployment-create.json
  - from: ../../../tests/requests/pdb-create.json
steps:
  - review: ../../../tests/requests/pdb-delete.json
    expect: [{rule: budget-removed, level: warn, says: Deployment operator}]
