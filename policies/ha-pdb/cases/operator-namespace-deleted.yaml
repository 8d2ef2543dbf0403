title: The namespace controller deletes a budget in silence
policy: ha-pdb
tags: [sample]
cluster:
  - from: ../../../tests/requests/deployment-create.json
  - from: ../../../tests/requests/pdb-create.json
steps:
  - review: ../../../tests/requests/pdb-delete-with-namespace.json
    lookups: {atMost: 0}
