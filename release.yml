# What a publisher sets. Run `make generate` after a change.

# Where the modules are published, as host/path.
registry: registry.example/fleetwarden

# When each version was released.
dates:
  0.1.0: 2026-12-25T00:00:00Z
  0.2.0: 2027-01-02T00:00:00Z

# The address of the source repository:
# source: https://...

# The ID that Artifact Hub gives the repository, and who may claim it there:
# repositoryID: ...
# owners: [{name: ..., email: ...}]
