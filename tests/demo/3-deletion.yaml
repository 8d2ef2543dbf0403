title: A VM that is being deleted says that it runs again
policy: deletion-conditions
steps:
  - review: ../requests/azuremachine-status-deleting-to-running.json
    expect: [{rule: running-after-delete, level: deny}]
  - title: The controller reports VMRunning=False/DeletionFailed instead.
    review: ../requests/azuremachine-status-deleting-to-failed.json
