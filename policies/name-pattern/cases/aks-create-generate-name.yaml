title: An AKS cluster with a generated name is allowed
policy: name-pattern
tags: [sample]
steps:
  - review: ../../../tests/requests/aks-create-generate-name.json
