# Written by `make generate`. Do not edit.
adapter-status:
  module: registry://registry.example/fleetwarden/adapter-status:v0.2.0
  settings: {}
