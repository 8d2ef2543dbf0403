title: A budget may arrive before its workload
policy: ha-pdb
tags: [sample]
steps:
  - review: ../../../tests/requests/pdb-create.json
