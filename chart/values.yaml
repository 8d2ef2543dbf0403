# Where `make push` put the modules, as host/path. Required.
registry: ""

# monitor: nothing is denied, and policy-server logs what would be.
# warn: every denial becomes a warning.
# enforce: denials apply.
rollout: enforce
# The same for single policies, such as `ha-pdb: warn`.
rolloutByPolicy: {}

# Each policy's settings, by name, as in the file that `fleetwarden check --config` reads.
policies: {}
# The names of policies to leave out.
disabled: []
# Pins a module, by its policy's name, to a digest that `make push` printed.
digests: {}

# Writes in these namespaces never reach a policy. A name may end in `*`.
excludedNamespaces: ["kube-*", "openshift-*"]
# Label requirements that a namespace must meet, for admission and for the audit scan.
namespaceExpressions: []

# What becomes of a creation while policy-server is down: Ignore or Fail. Other writes always go on.
createFailurePolicy: Ignore
# How long the API server waits for an answer.
timeoutSeconds: 3

# What the cluster serves, each as group/version/Kind, in place of what Helm discovers.
# Kubernetes' own kinds need no entry.
apiVersions: []
# The resource of a kind whose plural is irregular, such as `example.com/Index: indices`.
# Needed only where Helm cannot read the cluster's CRDs.
plurals: {}

kubewarden:
  namespace: kubewarden
  # The PolicyServer that runs the policies, unless `policyServer.create` is set.
  policyServer: default
  policyServerServiceAccount: policy-server
  auditScannerServiceAccount: audit-scanner

rbac:
  # Read-only roles for the look-ups and for the audit scan.
  create: true

policyServer:
  # A PolicyServer for these policies alone, with a ServiceAccount of its own.
  create: false
  # Fields of its spec. The image and the registry settings default to those of
  # `kubewarden.policyServer`, where Helm can read it.
  spec:
    replicas: 2
