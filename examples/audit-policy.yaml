apiVersion: audit.k8s.io/v1
kind: Policy
omitStages: [RequestReceived]
rules:
  # Frequent writes that no policy checks.
  - level: None
    resources:
      - {group: "", resources: [events]}
      - group: authentication.k8s.io
      - group: authorization.k8s.io
      - group: coordination.k8s.io
      - group: events.k8s.io
  - level: Metadata
    verbs: [create, update, patch, delete, deletecollection]
