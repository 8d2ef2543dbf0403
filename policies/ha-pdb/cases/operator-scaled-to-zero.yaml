title: Scaling to zero blocks nothing
policy: ha-pdb
tags: [sample]
cluster:
  - from: ../../../tests/requests/deployment-create.json
  - from: ../../../tests/requests/pdb-create.json
steps:
  - review: ../../../tests/requests/deployment-scale-to-0.json
