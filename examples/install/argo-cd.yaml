# Installs fleetwarden with Argo CD. docs/guides/gitops.md explains it.
#
# Argo CD has no health checks for Kubewarden's kinds, so it would not wait for them. If you keep
# argocd-cm in Git or in a chart's values, copy these two keys there.
apiVersion: v1
kind: ConfigMap
metadata:
  name: argocd-cm
  namespace: argocd
data:
  resource.customizations.health.policies.kubewarden.io_ClusterAdmissionPolicy: |
    if obj.status == nil or obj.status.policyStatus ~= "active" then
      return {status = "Progressing", message = "The policy is not active yet"}
    end
    for _, condition in ipairs(obj.status.conditions or {}) do
      if condition.status ~= "True" then
        return {status = "Progressing", message = condition.message}
      end
    end
    return {status = "Healthy"}
  resource.customizations.health.policies.kubewarden.io_PolicyServer: |
    if obj.status == nil or obj.status.conditions == nil then
      return {status = "Progressing", message = "Kubewarden has not seen the server yet"}
    end
    for _, condition in ipairs(obj.status.conditions) do
      if condition.status == "False" then
        return {status = "Degraded", message = condition.message}
      end
    end
    return {status = "Healthy"}
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: fleetwarden
  namespace: argocd
spec:
  project: default
  destination:
    server: https://kubernetes.default.svc
    namespace: kubewarden
  source:
    # Your copy of this repository, at the release whose modules you have pushed.
    repoURL: https://git.example/platform/fleetwarden.git
    targetRevision: v0.2.0
    path: chart
    helm:
      valuesObject:
        # Where `make push` put the modules.
        registry: registry.example/fleetwarden
        rollout: warn
        policyServer:
          spec:
            # The image of your Kubewarden's own policy-server, which Argo CD cannot look up.
            image: registry.example/kubewarden/policy-server:v1.36.0
  syncPolicy:
    automated:
      # Some changes of the values give a policy a new name, and the old policy must then go.
      prune: true
      selfHeal: true
