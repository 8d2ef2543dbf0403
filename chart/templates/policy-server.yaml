{{- if .Values.policyServer.create }}
{{- $spec := deepCopy .Values.policyServer.spec }}
{{- $defaults := dict }}
{{- if .Capabilities.APIVersions.Has "policies.kubewarden.io/v1/PolicyServer" }}
  {{- $shared := lookup "policies.kubewarden.io/v1" "PolicyServer" "" .Values.kubewarden.policyServer }}
  {{- $defaults = pick ($shared.spec | default dict) "image" "imagePullSecret" "insecureSources" "sourceAuthorities" "verificationConfig" "sigstoreTrustConfig" }}
{{- end }}
{{- /* Kubewarden makes the budget from this, and refuses both fields at once. */}}
{{- if not (hasKey $spec "minAvailable") }}{{ $_ := set $defaults "maxUnavailable" 1 }}{{ end }}
{{- $pods := dict "matchLabels" (dict "kubewarden/policy-server" .Release.Name) }}
{{- $apart := dict "weight" 100 "podAffinityTerm" (dict "topologyKey" "kubernetes.io/hostname" "labelSelector" $pods) }}
{{- $_ := set $defaults "affinity" (dict "podAntiAffinity" (dict "preferredDuringSchedulingIgnoredDuringExecution" (list $apart))) }}
{{- range $key, $value := $defaults }}
  {{- if not (hasKey $spec $key) }}{{ $_ := set $spec $key $value }}{{ end }}
{{- end }}
{{- /* The API server must give up first: a timed-out evaluation is a denial, and may come a second early. Of two entries the later counts. */}}
{{- $limit := dict "name" "KUBEWARDEN_POLICY_TIMEOUT" "value" (toString (add .Values.timeoutSeconds 2)) }}
{{- $_ := set $spec "env" (prepend ($spec.env | default list) $limit) }}
{{- $_ := required "set `policyServer.spec.image` to the policy-server image of your Kubewarden" $spec.image }}
apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ quote .Release.Name }}
  namespace: {{ quote .Values.kubewarden.namespace }}
  labels:
    {{- include "fleetwarden.labels" . | nindent 4 }}
---
apiVersion: policies.kubewarden.io/v1
kind: PolicyServer
metadata:
  name: {{ quote .Release.Name }}
  labels:
    {{- include "fleetwarden.labels" . | nindent 4 }}
spec:
  {{- set $spec "serviceAccountName" .Release.Name | toYaml | nindent 2 }}
{{- end }}
