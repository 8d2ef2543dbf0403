{{/*
What the schema cannot do for the settings: check the names that they declare for themselves, and
share out the top-level `exempt`. `fleetwarden check` makes every other check that a module makes.
*/}}

{{/* Those of `globs` that match one of `ids`, as JSON. With `isExact`, a glob matches only itself. */}}
{{- define "fleetwarden.matchingRules" -}}
{{- $matching := list }}
{{- range $rule := .globs }}
  {{- $glob := include "fleetwarden.glob" $rule }}
  {{- range $.ids }}
    {{- if or (eq $rule .) (and (not $.isExact) (regexMatch $glob .)) }}{{ $matching = append $matching $rule }}{{ break }}{{ end }}
  {{- end }}
{{- end }}
{{- toJson $matching }}
{{- end }}

{{/* Fails if an entry of the list `exempt`, which is at `path`, names a rule that is not among `ids`. */}}
{{- define "fleetwarden.checkExemptRules" -}}
{{- range $index, $entry := .exempt }}{{ range .rules }}
  {{- if not (include "fleetwarden.matchingRules" (dict "globs" (list .) "ids" $.ids) | fromJsonArray) }}
    {{- fail (printf "%s[%d].rules: unknown rule `%s`; `fleetwarden explain` lists the rules" $.path $index .) }}
  {{- end }}
{{- end }}{{ end }}
{{- end }}

{{/* Fails on a name that policy-server would not start with. Takes name and policy. */}}
{{- define "fleetwarden.checkNames" -}}
{{- $settings := .policy.settings }}
{{- $seen := dict }}
{{- range .policy.ruleIds }}
  {{- if hasKey $seen . }}{{ fail (printf "policies.%s: two rules have the id `%s`" $.name .) }}{{ end }}
  {{- $_ := set $seen . true }}
{{- end }}
{{- include "fleetwarden.checkExemptRules" (dict "path" (printf "policies.%s.exempt" .name) "exempt" $settings.exempt "ids" .policy.ruleIds) }}
{{- range $map := append .policy.knownKeys (dict "setting" "levels" "noun" "rule" "builtIn" .policy.ruleIds) }}
  {{- $known := concat .builtIn (include "fleetwarden.select" (list $settings .declaredAt) | fromJsonArray) | uniq }}
  {{- range keys (get $settings .setting | default dict) }}
    {{- if not (has . $known) }}
      {{- fail (printf "policies.%s.%s: unknown %s `%s`; expected one of %s" $.name $map.setting $map.noun . (join ", " $known)) }}
    {{- end }}
  {{- end }}
{{- end }}
{{- end }}

{{/*
Adds the top-level `exempt` to a policy's settings, less the rules that the policy does not have.
A mark is lifted only by an entry that names one of its policy's rules in full. Takes root and policy.
*/}}
{{- define "fleetwarden.addSharedExempt" -}}
{{- $policy := .policy }}
{{- range .root.Values.exempt | default list | deepCopy }}
  {{- $rules := include "fleetwarden.matchingRules" (dict "globs" .rules "ids" $policy.ruleIds "isExact" $policy.isForMarks) | fromJsonArray }}
  {{- if $rules }}{{ $_ := set . "rules" $rules }}{{ end }}
  {{- if or $rules (not (or $policy.isForMarks (hasKey . "rules"))) }}
    {{- $_ := set $policy.settings "exempt" (append ($policy.settings.exempt | default list) .) }}
  {{- end }}
{{- end }}
{{- end }}
