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
{{- $values := .root.Values }}
{{- $policy := get .root.plan .name }}
{{- $conditions := list }}
{{- with $policy.only }}
  {{- $conditions = append $conditions (dict "name" "a-watched-kind" "expression" (join " || " .)) }}
{{- end }}

{{- /* A mark counts wherever it is. */}}
{{- if $policy.marksCountOn }}{{ $values = dict "systemNamespaces" list }}{{ end }}
{{- with $values.excludedNamespaces }}
  {{- $expression := printf "!(%s)" (include "fleetwarden.inNamespaces" .) }}
  {{- $conditions = append $conditions (dict "name" "not-an-excluded-namespace" "expression" $expression) }}
{{- end }}

{{- $system := $values.systemNamespaces }}
{{- if not (or (kindIs "slice" $system) (kindIs "slice" $values.excludedNamespaces)) }}
  {{- $system = list "kube-*" "openshift-*" }}
{{- end }}
{{- with $system }}
  {{- $isBuiltIn := printf "request.resource.group.matches('%s') && request.resource.resource != 'namespaces'" (include "fleetwarden.builtInGroups" .) }}
  {{- $expression := printf "!(%s && %s)" (include "fleetwarden.inNamespaces" .) $isBuiltIn }}
  {{- $conditions = append $conditions (dict "name" "not-a-system-workload" "expression" $expression) }}
{{- end }}

{{- range $name, $lines := dict "can-be-refused" $policy.canRefuse "may-have-a-new-finding" (join " || " $policy.matters) }}
  {{- with regexReplaceAll "\\s*\n\\s*" (trim $lines) " " }}
    {{- $conditions = append $conditions (dict "name" $name "expression" .) }}
  {{- end }}
{{- end }}

{{- /* A kind of the user's own may have a loose schema, and a field that cannot be read is denied. */}}
{{- $isStrict := or $policy.settings.workloadKinds (has "deny" (append (values ($policy.settings.levels | default dict)) $policy.settings.onLookupError)) }}
{{- with and (not $isStrict) (dig .name "isUnheard" "" (.root.Files.Get "conditions.yaml" | fromYaml)) }}
  {{- $expression := printf "!(%s)" (regexReplaceAll "\\s*\n\\s*" (trim .) " ") }}
  {{- $conditions = append $conditions (dict "name" "not-a-controllers-own-object" "expression" $expression) }}
{{- end }}
{{- toYaml $conditions }}
{{- end }}
