{{- include "fleetwarden.plan" . }}
{{- if .Values.rbac.create }}
{{- $lookups := dict }}
{{- $audited := dict }}
{{- range .plan }}
  {{- range .lookups }}
    {{- $_ := set $lookups .group (append (get $lookups .group | default list) .resource) }}
  {{- end }}
  {{- range .audited }}
    {{- $_ := set $audited .group (append (get $audited .group | default list) .resource) }}
  {{- end }}
{{- end }}
{{- $kubewarden := .Values.kubewarden }}
{{- $server := $kubewarden.policyServerServiceAccount }}
{{- if include "fleetwarden.hasOwnServer" . }}{{ $server = include "fleetwarden.ownServer" . }}{{ end }}
{{- range $role := list
  (dict "name" "lookups" "account" $server "resources" $lookups "verbs" (list "get" "list" "watch"))
  (dict "name" "audit" "account" $kubewarden.auditScannerServiceAccount "resources" $audited "verbs" (list "get" "list"))
}}
{{- if .resources }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ $.Release.Name }}-{{ .name }}
  labels:
    {{- include "fleetwarden.labels" $ | nindent 4 }}
rules:
  {{- range $group, $resources := .resources }}
  - apiGroups: [{{ quote $group }}]
    resources: {{ uniq $resources | sortAlpha | toJson }}
    verbs: {{ toJson $role.verbs }}
  {{- end }}
  {{- if and (eq .name "lookups") (include "fleetwarden.hasOwnServer" $) }}
  {{- /* A module asks whether it may list a kind, since a forbidden list never returns. */}}
  - apiGroups: [authorization.k8s.io]
    resources: [subjectaccessreviews]
    verbs: [create]
  {{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: {{ $.Release.Name }}-{{ .name }}
  labels:
    {{- include "fleetwarden.labels" $ | nindent 4 }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: {{ $.Release.Name }}-{{ .name }}
subjects:
  - kind: ServiceAccount
    name: {{ quote .account }}
    namespace: {{ include "fleetwarden.kubewardenNamespace" $ | quote }}
{{- end }}
{{- end }}
{{- end }}
