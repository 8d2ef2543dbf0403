{{/* Exemptions: their checks, and the top-level ones that every policy gets. */}}

{{/* A policy's rule ids, as JSON. Takes settings, and the policy's entry in the catalog. */}}
{{- define "fleetwarden.ruleIds" -}}
{{- $ids := .catalog.rules }}
{{- range regexFindAll "\"id\":\"[^\"]+" (toJson (pick .settings "rules" "resources")) -1 }}
  {{- $ids = append $ids (trimPrefix "\"id\":\"" .) }}
{{- end }}
{{- toJson $ids }}
{{- end }}

{{/* Those of `globs` that match one of `ids`, as JSON. */}}
{{- define "fleetwarden.matchingRules" -}}
{{- $matching := list }}
{{- range $rule := .globs }}
  {{- $glob := include "fleetwarden.glob" $rule }}
  {{- range $.ids }}{{ if regexMatch $glob . }}{{ $matching = append $matching $rule }}{{ break }}{{ end }}{{ end }}
{{- end }}
{{- toJson $matching }}
{{- end }}

{{/* Fails on a bad entry of the list `exempt`, which is at `path`. Also takes the rules' `ids`. */}}
{{- define "fleetwarden.checkExempt" -}}
{{- range $index, $entry := .exempt }}
  {{- $path := printf "%s[%d]" $.path $index }}
  {{- if not (or .labels (omit . "labels" "until" "reason")) }}
    {{- fail (printf "%s: give rules, namespaces, names, labels, users or groups" $path) }}
  {{- end }}
  {{- if and .until (toDate "2006-01-02" .until).IsZero (toDate "2006-01-02T15:04:05Z07:00" .until).IsZero }}
    {{- fail (printf "%s.until: expected a date such as 2027-03-01, or an RFC 3339 time" $path) }}
  {{- end }}
  {{- $matching := include "fleetwarden.matchingRules" (dict "globs" .rules "ids" $.ids) | fromJsonArray }}
  {{- range .rules }}
    {{- if not (has . $matching) }}
      {{- fail (printf "%s.rules: unknown rule `%s`; `fleetwarden explain` lists the rules" $path .) }}
    {{- end }}
  {{- end }}
{{- end }}
{{- end }}

{{/* Checks the top-level `exempt`, whose rules may be any policy's. Takes the root. */}}
{{- define "fleetwarden.checkSharedExempt" -}}
{{- $ids := list }}
{{- range $name, $policy := omit (.Files.Get "catalog.json" | fromJson) "$comment" }}
  {{- $settings := get ($.Values.policies | default dict) $name | default dict }}
  {{- $ids = concat $ids (include "fleetwarden.ruleIds" (dict "settings" $settings "catalog" $policy) | fromJsonArray) }}
{{- end }}
{{- include "fleetwarden.checkExempt" (dict "path" "exempt" "exempt" .Values.exempt "ids" $ids) }}
{{- end }}

{{/*
Adds `shared` to a policy's `settings`, less the rules that it does not have. Also takes catalog.
A mark is lifted only by an entry that names one of its policy's rules in full.
*/}}
{{- define "fleetwarden.addSharedExempt" -}}
{{- $ids := include "fleetwarden.ruleIds" . | fromJsonArray }}
{{- range .shared }}
  {{- $entry := deepCopy . }}
  {{- if $.catalog.marksCountOn }}
    {{- $named := list }}
    {{- range .rules }}{{ if has . $ids }}{{ $named = append $named . }}{{ end }}{{ end }}
    {{- $_ := set $entry "rules" $named }}
  {{- else if hasKey $entry "rules" }}
    {{- $_ := set $entry "rules" (include "fleetwarden.matchingRules" (dict "globs" .rules "ids" $ids) | fromJsonArray) }}
  {{- end }}
  {{- if or $entry.rules (not (hasKey $entry "rules")) }}
    {{- $_ := set $.settings "exempt" (append ($.settings.exempt | default list) $entry) }}
  {{- end }}
{{- end }}
{{- end }}
