title: A finalizer is removed while the VM is still in the cloud
policy: finalizer-guard
now: 2026-12-25T11:13:18Z
steps:
  - review: ../requests/azuremachine-finalizer-removal.json
    expect: [{rule: early-removal, level: deny}]
  - title: The Azure provider, which deletes the VM, removes its own finalizer.
    review: ../requests/azuremachine-finalizer-removal.json
    user: system:serviceaccount:clusters-demo:capi-provider
    fieldManager: manager
