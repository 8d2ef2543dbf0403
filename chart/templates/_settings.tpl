{{/* What the chart reads out of a policy's settings. */}}

{{/*
As JSON, the kinds that the settings add. Each of `watches` has a `group/Kind` glob, the
operations by subresource, and `always` if the match conditions cannot tell which of its writes
matter. Each of `lookups` is a kind that the policy reads. Takes name and settings.
*/}}
{{- define "fleetwarden.ownKinds" -}}
{{- $watches := list }}
{{- $lookups := list }}
{{- $writes := list "CREATE" "UPDATE" }}
{{- $updates := list "UPDATE" }}

{{- range $rule := .settings.rules }}
  {{- /* An update cannot change the object's own name. */}}
  {{- $canChange := or $rule.field $rule.when $rule.template }}
  {{- $operations := dict "" (ternary $writes (list "CREATE") (not (empty $canChange))) }}
  {{- range ternary list $rule.kinds (eq $rule.offlineOnly true) }}
    {{- $watches = append $watches (dict "kind" . "versions" $rule.versions "operations" $operations "always" true) }}
  {{- end }}
{{- end }}

{{- range .settings.workloadKinds }}
  {{- $kind := trimPrefix "/" (printf "%s/%s" (include "fleetwarden.group" .apiVersion) .kind) }}
  {{- $operations := dict "" $writes "/scale" $updates }}
  {{- $watches = append $watches (dict "kind" $kind "versions" (list (base .apiVersion)) "plural" .plural "operations" $operations "always" (or .replicas .template)) }}
  {{- $lookups = append $lookups (dict "apiVersion" .apiVersion "kind" .kind "resource" .plural) }}
{{- end }}

{{- range $resource := .settings.resources }}
  {{- if eq $.name "finalizer-guard" }}
    {{- range .gates }}
      {{- $watches = append $watches (dict "kind" $resource.kind "operations" (dict "" $updates) "always" .field) }}
    {{- end }}
  {{- else }}
    {{- $watches = append $watches (dict "kind" .kind "operations" (dict "" $writes "/status" $updates) "always" true) }}
  {{- end }}
  {{- if and .related (eq $.name "condition-propagation") }}
    {{- $versions := .related.apiVersions }}
    {{- range ternary (list $versions) $versions (kindIs "string" $versions) }}
      {{- $lookups = append $lookups (dict "apiVersion" . "kind" $resource.related.kind) }}
    {{- end }}
  {{- end }}
{{- end }}

{{- toJson (dict "watches" $watches "lookups" $lookups) }}
{{- end }}
