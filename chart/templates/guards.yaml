{{- /*
What the API server refuses by itself, also while policy-server is down. It stays at every stage,
since a deploy tool that does not prune would leave it behind. Its settings turn it off.
*/}}
{{- include "fleetwarden.plan" . }}
{{- range $name, $guard := .Files.Get "guards.yaml" | fromYaml }}
{{- with get $.plan $name }}
{{- $settings := deepCopy .settings }}
{{- if ne (include "fleetwarden.stage" (dict "root" $ "name" $name)) "enforce" }}{{ $_ := set $settings "level" "warn" }}{{ end }}
{{- $rules := list }}
{{- range .rules }}
  {{- /* A mark is written by a CREATE or an UPDATE, so the other kinds have none that counts. */}}
  {{- if and (has "DELETE" .operations) (has "UPDATE" .operations) }}
    {{- $rules = append $rules (dict "apiGroups" (list .group) "apiVersions" (list "*") "resources" (list .resource) "operations" (list "DELETE")) }}
  {{- end }}
{{- end }}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: {{ $.Release.Name }}-{{ $name }}
  labels:
    {{- include "fleetwarden.labels" $ | nindent 4 }}
    app.kubernetes.io/component: {{ $name }}
spec:
  {{- /* If an expression fails, the module still decides. */}}
  failurePolicy: Ignore
  matchConstraints:
    resourceRules:
      {{- range uniq $rules }}
      - {{ toJson . }}
      {{- end }}
  variables:
    - name: settings
      expression: {{ include "fleetwarden.cel" $settings | toJson }}
    {{- toYaml $guard.variables | nindent 4 }}
  validations:
    {{- toYaml $guard.validations | nindent 4 }}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: {{ $.Release.Name }}-{{ $name }}
  labels:
    {{- include "fleetwarden.labels" $ | nindent 4 }}
    app.kubernetes.io/component: {{ $name }}
spec:
  policyName: {{ $.Release.Name }}-{{ $name }}
  validationActions: [Deny]
{{- end }}
{{- end }}
