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

{{/*
Fails on what the schema cannot see and policy-server would not start with. Takes name,
settings and the ids of the built-in rules.
*/}}
{{- define "fleetwarden.checkSettings" -}}
{{- $ids := .ids }}
{{- range regexFindAll "\"id\":\"[^\"]+" (toJson (pick .settings "rules" "resources")) -1 }}
  {{- $ids = append $ids (trimPrefix "\"id\":\"" .) }}
{{- end }}
{{- $known := "`fleetwarden explain` lists the rules" }}
{{- range $id, $_ := .settings.levels }}
  {{- if eq $id "lookup-failed" }}
    {{- fail (printf "policies.%s.levels.%s: this rule is set by `onLookupError`" $.name $id) }}
  {{- else if not (has $id $ids) }}
    {{- fail (printf "policies.%s.levels: unknown rule `%s`; %s" $.name $id $known) }}
  {{- end }}
{{- end }}
{{- $hasBreakGlass := ne .settings.allowWaivers false }}
{{- range $index, $entry := .settings.exempt }}
  {{- if not (or .rules .namespaces .names .labels .users .groups) }}
    {{- fail (printf "policies.%s.exempt[%d]: give rules, namespaces, names, labels, users or groups" $.name $index) }}
  {{- end }}
  {{- if and .until (toDate "2006-01-02" .until).IsZero (toDate "2006-01-02T15:04:05Z07:00" .until).IsZero }}
    {{- fail (printf "policies.%s.exempt[%d].until: expected a date such as 2027-03-01, or an RFC 3339 time" $.name $index) }}
  {{- end }}
  {{- if or .users .groups }}{{ $hasBreakGlass = true }}{{ end }}
  {{- range .rules }}
    {{- $glob := include "fleetwarden.glob" . }}
    {{- $matches := false }}
    {{- range $ids }}{{ if regexMatch $glob . }}{{ $matches = true }}{{ end }}{{ end }}
    {{- if not $matches }}
      {{- fail (printf "policies.%s.exempt[%d].rules: unknown rule `%s`; %s" $.name $index . $known) }}
    {{- end }}
  {{- end }}
{{- end }}
{{- $controllers := list "azure" "aws" "clusterApi" "hypershift" "controlPlaneOperator" "namespace" }}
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
{{- if and (eq .name "finalizer-guard") (not $hasBreakGlass) }}
  {{- fail "policies.finalizer-guard.allowWaivers: without waivers, `exempt` must name a user or a group" }}
{{- end }}
{{- end }}
