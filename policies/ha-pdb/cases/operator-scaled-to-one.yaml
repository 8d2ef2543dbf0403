title: Scaling to one replica under minAvailable 1 warns that drains will hang
policy: ha-pdb
tags: [sample]
cluster:
  - from: ../../../tests/requests/deployment-create.json
  - from: ../../../tests/requests/pdb-create.json
steps:
  - review: ../../../tests/requests/deployment-scale-to-1.json
    expect: [{rule: pins-single-replica, level: warn, says: "minAvailable: 1"}]
