title: A VM that was being deleted may not report that it runs again
policy: deletion-conditions
tags: [sample, origin]
steps:
  - review: ../../../tests/requests/azuremachine-status-deleting-to-running.json
    expect:
      - {rule: running-after-delete, level: deny, says: ["VMRunning=False/Deleting", "VMRunning=True"]}
