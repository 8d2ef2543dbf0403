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

{{/*
As a JSON list, what some settings have at the paths of the catalog, which `SettingPaths` describes
in the rules. Takes a list of the two. With no paths, it gives nothing.
*/}}
{{- define "fleetwarden.select" -}}
{{- $all := list }}
{{- range last . }}
  {{- $path := splitList "=" . }}
  {{- $found := list (first $) }}
  {{- range $key := splitList "." (first $path) }}
    {{- $parents := $found }}
    {{- $found = list }}
    {{- range $parents }}
      {{- $value := ternary (values .) (get . $key) (eq $key "*") }}
      {{- $found = concat $found (ternary $value (list $value) (kindIs "slice" $value)) | compact }}
    {{- end }}
  {{- end }}
  {{- range $found }}{{ if or (not (rest $path)) (has . (rest $path)) }}{{ $all = append $all . }}{{ end }}{{ end }}
{{- end }}
{{- toJson $all }}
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
