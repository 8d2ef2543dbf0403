# A budget and its workload may be in different files, so the hook checks whole folders. Name them
# under `args`.
- id: fleetwarden
  name: fleetwarden
  description: Checks Kubernetes manifests with fleetwarden's admission policies
  entry: fleetwarden check --render
  args: [.]
  # pre-commit can only build a repository's root package, which here is a library.
  language: system
  # A commit that only deletes a budget's file has no file for pre-commit to match.
  always_run: true
  pass_filenames: false
