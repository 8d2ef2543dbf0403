title: A budget may arrive before its workload
policy: ha-pdb
tags: [demo]
steps:
  - review: ../../../tests/requests/pdb-create.json
