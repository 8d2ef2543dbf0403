{{- if include "fleetwarden.hasOwnServer" . }}
{{- $name := include "fleetwarden.ownServer" . }}
{{- $shared := dict }}
{{- if .Capabilities.APIVersions.Has "policies.kubewarden.io/v1/PolicyServer" }}
  {{- $shared = (lookup "policies.kubewarden.io/v1" "PolicyServer" "" (include "fleetwarden.sharedServer" .)).spec | default dict }}
{{- end }}
{{- $given := .Values.policyServer.spec | default dict }}

{{- $spec := pick $shared "image" "tolerations" "priorityClassName" "imagePullSecret" "insecureSources" "sourceAuthorities" "verificationConfig" "sigstoreTrustConfig" }}
{{- $_ := set $spec "image" ($spec.image | default "ghcr.io/kubewarden/adm-controller/policy-server:v1.36.0-beta.1") }}
{{- /* Kubewarden makes the budget from this, and refuses both fields at once. */}}
{{- if not (hasKey $given "minAvailable") }}{{ $_ := set $spec "maxUnavailable" 1 }}{{ end }}
{{- /* docs/performance.md has the memory that 1,000 namespaces take. A request above a given limit would be refused. */}}
{{- if not (hasKey $given "limits") }}{{ $_ := set $spec "requests" (dict "cpu" "100m" "memory" "384Mi") }}{{ end }}
{{- $pods := dict "matchLabels" (dict "kubewarden/policy-server" $name) }}
{{- $apart := dict "weight" 100 "podAffinityTerm" (dict "topologyKey" "kubernetes.io/hostname" "labelSelector" $pods) }}
{{- $_ := set $spec "affinity" (dict "podAntiAffinity" (dict "preferredDuringSchedulingIgnoredDuringExecution" (list $apart))) }}
{{- range $key, $value := $given }}
  {{- if not (kindIs "invalid" $value) }}{{ $_ := set $spec $key $value }}{{ end }}
{{- end }}

{{- /* The API server must give up first: a timed-out evaluation is a denial, and may come a second early. */}}
{{- $limit := dict "name" "KUBEWARDEN_POLICY_TIMEOUT" "value" (toString (add .Values.timeoutSeconds 2)) }}
{{- /*
With two threads, policy-server's HTTP client (hyper 1.9) can take a connection for idle as a watch
starts on it. The next look-up then waits for that watch to end, and its write goes unchecked.
Modules still run side by side, on threads of their own.
*/}}
{{- $oneThread := dict "name" "TOKIO_WORKER_THREADS" "value" "1" }}
{{- $env := list }}
{{- range $variable := concat ($shared.env | default list) (list $limit $oneThread) ($given.env | default list) }}
  {{- range $env }}{{ if eq .name $variable.name }}{{ $env = without $env . }}{{ end }}{{ end }}
  {{- $env = append $env $variable }}
{{- end }}
{{- $_ := set $spec "env" $env }}
apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ quote $name }}
  namespace: {{ include "fleetwarden.kubewardenNamespace" . | quote }}
  labels:
    {{- include "fleetwarden.labels" . | nindent 4 }}
---
apiVersion: policies.kubewarden.io/v1
kind: PolicyServer
metadata:
  name: {{ quote $name }}
  labels:
    {{- include "fleetwarden.labels" . | nindent 4 }}
spec:
  {{- set $spec "serviceAccountName" $name | toYaml | nindent 2 }}
{{- end }}
