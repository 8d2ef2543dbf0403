title: A failing Azure delete may flip between Deleting and DeletionFailed
policy: deletion-conditions
tags: [sample]
steps:
  - review: ../../../tests/requests/azuremachine-status-running-to-deleting.json
  - review: ../../../tests/requests/azuremachine-status-deleting-to-failed.json
  - review: ../../../tests/requests/azuremachine-status-failed-to-deleting.json
