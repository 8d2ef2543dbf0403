title: A budget may arrive after its workload
policy: ha-pdb
tags: [sample]
cluster:
  - from: ../../../tests/requests/deployment-create.json
steps:
  - review: ../../../tests/requests/pdb-create.json
