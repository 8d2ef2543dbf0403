title: A person is refused, and so is a deploy tool whichever account it runs as
policy: ha-pdb
define:
  - &web
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec: {replicas: 2, template: {metadata: {labels: {app: web}}}}
  - &frozen
    apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: frozen}
    spec: {maxUnavailable: 0, unhealthyPodEvictionPolicy: AlwaysAllow, selector: {matchLabels: {app: db}}}
steps:
  - {create: *web, expect: [{rule: missing-budget, level: deny}]}
  - {create: *web, fieldManager: k9s, expect: [{rule: missing-budget, level: deny}]}
  - {create: *web, user: "system:admin", fieldManager: kubectl-create, expect: [{rule: missing-budget, level: deny}]}
  - {create: *web, user: "system:serviceaccount:ci:pipeline", fieldManager: kubectl-client-side-apply, expect: [{rule: missing-budget, level: deny}]}
  - {create: *web, user: "system:serviceaccount:ci:pipeline", fieldManager: kubectl, expect: [{rule: missing-budget, level: deny}]}
  - {create: *web, user: "system:serviceaccount:ci:pipeline", fieldManager: helm, expect: [{rule: missing-budget, level: deny}]}
  - {create: *web, user: "system:serviceaccount:ci:pipeline", fieldManager: argocd-controller, expect: [{rule: missing-budget, level: deny}]}
  - {create: *web, user: "system:serviceaccount:ci:pipeline", fieldManager: helm-controller, expect: [{rule: missing-budget, level: deny}]}
  - {create: *web, user: "system:serviceaccount:ci:pipeline", fieldManager: Terraform, expect: [{rule: missing-budget, level: deny}]}
  - {create: *web, user: "system:serviceaccount:ci:pipeline", fieldManager: HashiCorp, expect: [{rule: missing-budget, level: deny}]}
  - {create: *web, user: "system:serviceaccount:ci:pipeline", fieldManager: terraform-provider-helm_v3.0.2_x5, expect: [{rule: missing-budget, level: deny}]}
  - {create: *web, user: "system:serviceaccount:ci:pipeline", fieldManager: pulumi-kubernetes-beb4f029, expect: [{rule: missing-budget, level: deny}]}
  - {create: *frozen, user: "system:serviceaccount:ci:pipeline", fieldManager: helm, expect: [{rule: blocks-drain, level: deny}]}
  # Flux writes a workload first, but a budget that blocks is its user's to correct.
  - {create: *frozen, user: "system:serviceaccount:flux-system:kustomize-controller", fieldManager: kustomize-controller, expect: [{rule: blocks-drain, level: deny}]}
  - {create: *web, user: "system:serviceaccount:flux-system:kustomize-controller", fieldManager: kustomize-controller, expect: [{rule: missing-budget, level: warn}]}
