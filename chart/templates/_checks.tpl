{{/*
Fails on what the schema cannot see and policy-server would not start with. Takes name,
settings, and the policy's entry in the catalog.
*/}}
{{- define "fleetwarden.checkSettings" -}}
{{- $ids := include "fleetwarden.ruleIds" . | fromJsonArray }}
{{- $known := "`fleetwarden explain` lists the rules" }}
{{- range $id, $_ := .settings.levels }}
  {{- if eq $id "lookup-failed" }}
    {{- fail (printf "policies.%s.levels.%s: this rule is set by `onLookupError`" $.name $id) }}
  {{- else if not (has $id $ids) }}
    {{- fail (printf "policies.%s.levels: unknown rule `%s`; %s" $.name $id $known) }}
  {{- end }}
{{- end }}
{{- include "fleetwarden.checkExempt" (dict "path" (printf "policies.%s.exempt" .name) "exempt" .settings.exempt "ids" $ids) }}

{{- $controllers := .catalog.controllers | default list }}
{{- range .settings.resources }}{{ range .gates }}{{ range .alternatives }}
  {{- $controllers = concat $controllers (compact (list .controller .untilConfigured)) }}
{{- end }}{{ end }}{{ end }}
{{- range $controller, $users := .settings.controllers }}
  {{- if not (has $controller $controllers) }}
    {{- fail (printf "policies.%s.controllers: unknown controller `%s`; expected one of %s" $.name $controller (join ", " (uniq $controllers))) }}
  {{- else if has "" (ternary (list $users) $users (kindIs "string" $users)) }}
    {{- fail (printf "policies.%s.controllers.%s: a user is empty" $.name $controller) }}
  {{- end }}
{{- end }}
{{- if and (eq .name "finalizer-guard") (eq (toJson .settings.allowWaivers) "false") }}
  {{- include "fleetwarden.checkBreakGlass" . }}
{{- end }}
{{- end }}

{{/* Fails unless someone is exempt from each rule of finalizer-guard that denies. Takes the same. */}}
{{- define "fleetwarden.checkBreakGlass" -}}
{{- $denying := .catalog.denying }}
{{- range .settings.resources }}{{ range .gates }}
  {{- if has (toJson .level) (list "null" "\"deny\"") }}{{ $denying = append $denying .id }}{{ end }}
{{- end }}{{ end }}
{{- range $id, $level := .settings.levels }}
  {{- if eq (toString $level) "deny" }}{{ $denying = append $denying $id }}
  {{- else if not (kindIs "invalid" $level) }}{{ $denying = without $denying $id }}
  {{- end }}
{{- end }}
{{- range .settings.exempt }}
  {{- if and (or .users .groups) (not .until) }}
    {{- range ternary .rules (list "*") (hasKey . "rules") }}
      {{- $glob := include "fleetwarden.glob" . }}
      {{- range $denying }}{{ if regexMatch $glob . }}{{ $denying = without $denying . }}{{ end }}{{ end }}
    {{- end }}
  {{- end }}
{{- end }}
{{- with $denying }}
  {{- fail (printf "policies.finalizer-guard.allowWaivers: without waivers, `exempt` must name a user or a group for `%s`, with no `until`" (first .)) }}
{{- end }}
{{- end }}
