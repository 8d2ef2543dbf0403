title: A new image for an operator that already lacks a budget only warns
policy: ha-pdb
tags: [sample]
cluster:
  - from: ../../../tests/requests/deployment-create.json
steps:
  - review: ../../../tests/requests/deployment-update-image.json
    lookups: {atMost: 1}
    expect: [{rule: missing-budget, level: warn}]
