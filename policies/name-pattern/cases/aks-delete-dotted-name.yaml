title: A badly named AKS cluster that already exists can be deleted
policy: name-pattern
tags: [sample]
steps:
  - review: ../../../tests/requests/aks-delete-dotted-name.json
