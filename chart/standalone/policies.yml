# Written by `make generate`. Do not edit.
adapter-status:
  module: registry://registry.example/fleetwarden/adapter-status:v0.1.0
  settings: {}
