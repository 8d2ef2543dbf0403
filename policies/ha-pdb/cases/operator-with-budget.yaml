title: The same operator is allowed once its budget exists
policy: ha-pdb
tags: [sample]
cluster:
  - from: ../../../tests/requests/pdb-create.json
steps:
  - review: ../../../tests/requests/deployment-create.json
