{{/* What the chart reads out of a policy's settings. */}}

{{/*
As JSON, the kinds that the settings add. Each of `watches` has a `group/Kind` glob, the
operations by subresource, and `updates`, CEL for those of its UPDATEs that matter. Each of
`lookups` is a kind that the policy reads. `readsLabels` says whether an object's own labels decide
what is asked of it. Takes name, settings, the catalog's `marksCountOn` as `presets`, and `usual`: the policy's `ownKinds` in conditions.yaml.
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
    {{- $watches = append $watches (dict "kind" . "versions" $rule.versions "operations" $operations "updates" (ternary "false" "true" (empty $canChange))) }}
  {{- end }}
{{- end }}

{{- range .settings.workloadKinds }}
  {{- $kind := trimPrefix "/" (printf "%s/%s" (include "fleetwarden.group" .apiVersion) .kind) }}
  {{- $operations := dict "" $writes "/scale" $updates }}
  {{- $watches = append $watches (dict "kind" $kind "versions" (list (base .apiVersion)) "plural" .plural "operations" $operations "updates" (ternary $.usual "true" (not (or .replicas .template .labels .budget .shards .runTimeLabels)))) }}
  {{- $lookups = append $lookups (dict "apiVersion" .apiVersion "kind" .kind "resource" .plural) }}
{{- end }}

{{- range $resource := .settings.resources }}
  {{- if eq $.name "finalizer-guard" }}
    {{- range .gates }}
      {{- $watches = append $watches (dict "kind" $resource.kind "operations" (dict "" $updates) "updates" (ternary $.usual "true" (not .field))) }}
    {{- end }}
  {{- else }}
    {{- $watches = append $watches (dict "kind" .kind "operations" (dict "" $writes "/status" $updates) "updates" "true") }}
  {{- end }}
  {{- if and .related (eq $.name "condition-propagation") }}
    {{- $versions := .related.apiVersions }}
    {{- range ternary (list $versions) $versions (kindIs "string" $versions) }}
      {{- $lookups = append $lookups (dict "apiVersion" . "kind" $resource.related.kind) }}
    {{- end }}
  {{- end }}
{{- end }}

{{- $protected := .settings.watch | default list }}
{{- range .settings.protect }}{{ $protected = concat $protected (.kinds | default list) }}{{ end }}
{{- range $protected }}
  {{- /* group/version/Kind, where the version is v1 unless it is given, and a core kind has no group. */}}
  {{- $api := ternary (dir .) "v1" (contains "/" .) }}
  {{- if not (or (eq $api "v1") (contains "/" $api)) }}{{ $api = print $api "/v1" }}{{ end }}
  {{- $group := include "fleetwarden.group" $api }}
  {{- $kind := base . }}
  {{- $groupKind := trimPrefix "/" (printf "%s/%s" $group $kind) }}
  {{- if not (has $groupKind $.presets) }}
    {{- $watches = append $watches (dict "kind" $groupKind "operations" (dict "" (list "CREATE" "DELETE" "UPDATE")) "updates" (printf "(%s)" $.usual)) }}
    {{- $lookups = append $lookups (dict "apiVersion" $api "kind" $kind) }}
  {{- end }}
{{- end }}

{{- $readsLabels := not (empty .settings.workloadSelector) }}
{{- range .settings.protect }}{{ if .selector }}{{ $readsLabels = true }}{{ end }}{{ end }}
{{- range .settings.exempt }}{{ if .labels }}{{ $readsLabels = true }}{{ end }}{{ end }}

{{- toJson (dict "watches" $watches "lookups" $lookups "readsLabels" $readsLabels) }}
{{- end }}
