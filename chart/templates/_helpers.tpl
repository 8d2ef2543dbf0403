{{/* Names, labels and small conversions. */}}

{{- define "fleetwarden.labels" -}}
app.kubernetes.io/name: {{ .Chart.Name }}
app.kubernetes.io/instance: {{ .Release.Name | quote }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
{{- end }}

{{/* A module's address. Takes root, name and version. */}}
{{- define "fleetwarden.module" -}}
{{- $digest := get (.root.Values.digests | default dict) .name -}}
registry://{{ .root.Values.registry }}/{{ .name }}{{ if $digest }}@{{ $digest }}{{ else }}:v{{ .version }}{{ end }}
{{- end }}

{{/* The regular expression for a glob. */}}
{{- define "fleetwarden.glob" -}}
^{{ regexQuoteMeta . | replace "\\*" ".*" | replace "\\?" "." }}$
{{- end }}

{{/* The `group` of `group/last`; nothing for the core group. */}}
{{- define "fleetwarden.group" -}}
{{- if contains "/" . }}{{ dir . }}{{ end }}
{{- end }}

{{/* The plural of a user's kind, by the rule of `kinds::plural`. A test holds the two together. */}}
{{- define "fleetwarden.plural" -}}
{{- $kind := lower . }}
{{- if eq $kind "endpoints" }}{{ $kind }}
{{- else if regexMatch "(s|x|z|ch|sh)$" $kind }}{{ $kind }}es
{{- else if regexMatch "(^|[^aeiou])y$" $kind }}{{ trimSuffix "y" $kind }}ies
{{- else }}{{ $kind }}s
{{- end }}
{{- end }}

{{/* Removes each key with no value, at any depth. The schema lets only those by that mean "unset". */}}
{{- define "fleetwarden.dropNulls" -}}
{{- if or (kindIs "map" .) (kindIs "slice" .) }}
  {{- range $key, $value := . }}
    {{- if kindIs "invalid" $value }}{{ $_ := unset $ $key }}{{ else }}{{ include "fleetwarden.dropNulls" $value }}{{ end }}
  {{- end }}
{{- end }}
{{- end }}

{{/* A value as a CEL literal. The API server takes a list or a map of mixed types only as `dyn`. */}}
{{- define "fleetwarden.cel" -}}
{{- $members := list }}
{{- if kindIs "map" . }}
  {{- range $key, $value := . }}{{ $members = append $members (printf "%s: %s" (toJson $key) (include "fleetwarden.cel" $value)) }}{{ end }}
  {{- printf "dyn({%s})" (join ", " $members) }}
{{- else if kindIs "slice" . }}
  {{- range . }}{{ $members = append $members (include "fleetwarden.cel" .) }}{{ end }}
  {{- printf "dyn([%s])" (join ", " $members) }}
{{- else }}
  {{- printf "dyn(%s)" (toJson .) }}
{{- end }}
{{- end }}
