# Where `make push` put the modules, as host/path. Required.
registry: ""

# monitor: nothing is denied, and policy-server logs what would be.
# warn: every denial becomes a warning.
# enforce: denials apply.
# deletion-protection is enforced at every stage, since it denies nothing until you protect something.
rollout: enforce
# The stage of single policies, such as `ha-pdb: warn`. It holds for deletion-protection too.
rolloutByPolicy: {}

# Each policy's settings, by name, as in the file that `fleetwarden check --config` reads.
policies: {}
# Exemptions that hold for every policy. One holds for deletion-protection only if it names its rules.
exempt: []
# The names of policies to leave out.
disabled: []
# Pins a module, by its policy's name, to a digest that `make push` printed.
digests: {}

# deletion-protection ignores the next three, since it protects an object wherever that is.
# Writes to Kubernetes' own kinds in these namespaces never reach a policy, while a provider's kinds
# there are checked. A name may end in `*`, and `[]` turns this default off.
# systemNamespaces: ["kube-*", "openshift-*"]
# No write in these namespaces reaches a policy, whatever its kind.
# excludedNamespaces: []
# Label requirements that a namespace must meet, for admission and for the audit scan.
namespaceExpressions: []

# What becomes of a creation while policy-server is down: Ignore or Fail. Other writes go on, but
# for the deletion of a protected object.
createFailurePolicy: Ignore
# How long the API server waits for an answer.
timeoutSeconds: 3

# Only for a plain `helm template`, which sees no cluster: every custom kind that the cluster serves,
# as group/version/Kind. Leave it empty under Helm, Flux and Argo CD, which discover the kinds. A list
# replaces what they discover, so a kind that it lacks drops out of the audit scan.
apiVersions: []
# The resource of a kind whose plural is irregular, such as `example.com/Index: indices`.
# Needed only where Helm cannot read the cluster's CRDs.
plurals: {}

kubewarden:
  # Where Kubewarden runs. The default is the release's namespace.
  namespace: ""
  # Names a shared PolicyServer, such as `default`, to run the policies in place of their own.
  policyServer: ""
  # That server's ServiceAccount.
  policyServerServiceAccount: policy-server
  auditScannerServiceAccount: audit-scanner

rbac:
  # Read-only roles for the look-ups and for the audit scan.
  create: true

onCall:
  # A read-only ClusterRole with which a person can run `fleetwarden stuck`, `can-drain`,
  # `protected`, `report`, `doctor` and `check --cluster`.
  create: false
  # The groups of users to bind it to.
  groups: []
  # Lets it list every kind, Secrets and the kinds that hold tokens too. `--workload-clusters` needs that.
  readSecrets: false

alerts:
  # A PrometheusRule on the API server's metrics for these policies. Needs prometheus-operator's CRD.
  enabled: false
  # More labels for it, such as the one by which your Prometheus picks its rules.
  labels: {}
  # Where you keep a copy of the folder docs/. Each alert then has a runbook_url.
  manualUrl: ""

policyServer:
  # A PolicyServer for these policies alone, with a ServiceAccount of its own.
  # The default is true, unless you set `kubewarden.policyServer`.
  # create: true
  # Fields of its spec. Where Helm can read `kubewarden.policyServer`, or else the server `default`,
  # that one gives the image, env, tolerations, priorityClassName and registry settings.
  spec:
    replicas: 2
