{{/*
The match conditions, which the API server evaluates before it calls a policy. One may keep away
only writes that have no finding, or that would repeat a warning about an old fault.
*/}}

{{/* CEL that holds for a write in one of these namespaces. A name may end in `*`. */}}
{{- define "fleetwarden.inNamespaces" -}}
{{- $tests := list }}
{{- range . }}
  {{- $test := ternary "request.namespace.startsWith('%s')" "request.namespace == '%s'" (hasSuffix "*" .) }}
  {{- $tests = append $tests (printf $test (trimSuffix "*" .)) }}
{{- end -}}
has(request.namespace) && ({{ join " || " $tests }})
{{- end }}

{{/* Takes root and name. */}}
{{- define "fleetwarden.matchConditions" -}}
{{- $policy := get .root.plan .name }}
{{- $conditions := list }}
{{- /* The presets' condition leaves the groups to the rules, so it fits too much beside a rule with a `*`. */}}
{{- if $policy.hasWildRule }}
  {{- $conditions = append $conditions (dict "name" "a-watched-kind" "expression" (prepend (uniq $policy.namedWrites) $policy.isPresetKind | join " || ")) }}
{{- end }}

{{- /* A mark counts wherever it is. */}}
{{- if not $policy.isForMarks }}
  {{- with .root.Values.excludedNamespaces }}
    {{- $conditions = append $conditions (dict "name" "not-an-excluded-namespace" "expression" (printf "!(%s)" (include "fleetwarden.inNamespaces" .))) }}
  {{- end }}
  {{- /* The default stands here, since `--reuse-values` overlooks a new one in values.yaml. */}}
  {{- with ternary .root.Values.systemNamespaces (list "kube-*" "openshift-*") (kindIs "slice" .root.Values.systemNamespaces) }}
    {{- $isBuiltIn := printf "request.resource.group.matches('%s') && request.resource.resource != 'namespaces'" $.root.catalog.builtInGroups }}
    {{- $conditions = append $conditions (dict "name" "not-a-system-workload" "expression" (printf "!(%s && %s)" (include "fleetwarden.inNamespaces" .) $isBuiltIn)) }}
  {{- end }}
{{- end }}

{{- $matters := append (uniq $policy.namedWrites) $policy.conditions.presets }}
{{- range $policy.conditions.widenings }}
  {{- if include "fleetwarden.select" (list $policy.settings .paths) | fromJsonArray }}{{ $matters = append $matters .expression }}{{ end }}
{{- end }}
{{- $generated := dict "may-have-a-new-finding" (join " || " $matters) }}
{{- range $policy.conditions.filters }}
  {{- if not (include "fleetwarden.select" (list $policy.settings .unless) | fromJsonArray) }}{{ $_ := set $generated .name .expression }}{{ end }}
{{- end }}
{{- range $name, $lines := $generated }}
  {{- $conditions = append $conditions (dict "name" $name "expression" (regexReplaceAll "\\s*\n\\s*" (trim $lines) " ")) }}
{{- end }}
{{- toYaml $conditions }}
{{- end }}
