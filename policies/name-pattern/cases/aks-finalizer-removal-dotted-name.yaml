title: A badly named AKS cluster can lose its finalizer
policy: name-pattern
tags: [sample]
steps:
  - review: ../../../tests/requests/aks-finalizer-removal-dotted-name.json
