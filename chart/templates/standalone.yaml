{{- /* A raw policy cannot be a custom resource. Given settings, it gets a policies.yml to mount. */}}
{{- include "fleetwarden.plan" . }}
{{- range $name, $policy := .plan }}
{{- if and $policy.raw (hasKey ($.Values.policies | default dict) $name) }}
{{- $this := dict "root" $ "name" $name "version" $policy.version }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ $.Release.Name }}-{{ $name }}
  namespace: {{ quote $.Release.Namespace }}
  labels:
    {{- include "fleetwarden.labels" $ | nindent 4 }}
data:
  policies.yml: |
    {{ $name }}:
      module: {{ include "fleetwarden.module" $this | quote }}
      policyMode: {{ include "fleetwarden.mode" $this }}
      settings:
        {{- include "fleetwarden.settings" $this | nindent 8 }}
{{- end }}
{{- end }}
