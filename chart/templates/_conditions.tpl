{{/*
The match conditions, which the API server evaluates before it calls a policy. One may keep away
only writes that no rule can deny, at any level. A policy without one gets every write.
*/}}

{{/* Takes root, name and always. */}}
{{- define "fleetwarden.matchConditions" -}}
{{- $conditions := list }}
{{- $tests := list }}
{{- range .root.Values.excludedNamespaces }}
  {{- $test := ternary "request.namespace.startsWith('%s')" "request.namespace == '%s'" (hasSuffix "*" .) }}
  {{- $tests = append $tests (printf $test (trimSuffix "*" .)) }}
{{- end }}
{{- with $tests }}
  {{- $expression := printf "!has(request.namespace) || !(%s)" (join " || " .) }}
  {{- $conditions = append $conditions (dict "name" "not-an-excluded-namespace" "expression" $expression) }}
{{- end }}
{{- with get (.root.Files.Get "conditions.yaml" | fromYaml) .name }}
  {{- $expression := regexReplaceAll "\\s+" (trim .expression) " " }}
  {{- with $.always }}
    {{- $expression = printf "request.resource.group + '/' + request.resource.resource in %s || (%s)" (toJson .) $expression }}
  {{- end }}
  {{- $conditions = append $conditions (dict "name" .name "expression" $expression) }}
{{- end }}
{{- toYaml $conditions }}
{{- end }}
