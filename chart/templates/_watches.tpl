{{/*
What a policy is sent. Both templates give JSON with
  rules     for admission: a group, version and resource, which may be `*`, and its operations
  readable  each served group, version and resource that the audit scan could list for it
  tests     CEL that holds for the kinds that the rules are meant for

The audit scanner gives up a policy that has a CREATE rule for something that is not served, but
overlooks a rule with a `*`. So each rule that may name such a thing has one.
*/}}

{{/* For the presets. Takes served, and the catalog's watches. */}}
{{- define "fleetwarden.presetWatches" -}}
{{- $rules := list }}
{{- $readable := list }}
{{- $resources := list }}
{{- range $watch := .watches }}
  {{- $resources = append $resources (printf "%s/%s" .group (first (splitList "/" .resource))) }}
  {{- /* Kubernetes' own kinds are always served, and converted to the version that a rule names. */}}
  {{- $isBuiltIn := not (empty (include "fleetwarden.isBuiltIn" .group)) }}
  {{- $rules = append $rules (set (deepCopy .) "version" (ternary .version "*" $isBuiltIn)) }}
  {{- if has "CREATE" .operations }}
    {{- $versions := list .version }}
    {{- if not $isBuiltIn }}
      {{- $versions = include "fleetwarden.servedVersions" (dict "served" $.served "group" .group "kind" .kind) | fromJsonArray }}
    {{- end }}
    {{- range $versions }}
      {{- $readable = append $readable (dict "group" $watch.group "version" . "resource" $watch.resource "isNeeded" $isBuiltIn "isKnown" (eq . $watch.version)) }}
    {{- end }}
  {{- end }}
{{- end }}
{{- $tests := list }}
{{- range list "'/' + request.resource.resource" "'/*'" }}
  {{- $tests = append $tests (printf "request.resource.group + %s in %s" . (uniq $resources | toJson)) }}
{{- end }}
{{- toJson (dict "rules" $rules "readable" $readable "tests" $tests) }}
{{- end }}

{{/*
For the kinds that the settings add. Also gives `conditions`, CEL for those of their writes that
matter, and `unserved`. Takes root, served, and the watches of `fleetwarden.ownKinds`.
*/}}
{{- define "fleetwarden.ownWatches" -}}
{{- $rules := list }}
{{- $readable := list }}
{{- $tests := list }}
{{- $conditions := list }}
{{- $unserved := list }}
{{- range $watch := .watches }}
  {{- $group := ternary "*" (include "fleetwarden.group" .kind) (eq .kind "*") }}
  {{- $kind := base .kind }}
  {{- $resource := "*" }}
  {{- if not (regexMatch "[*?]" $kind) }}
    {{- $resource = .plural | default (include "fleetwarden.resource" (dict "root" $.root "group" $group "kind" $kind)) }}
  {{- end }}

  {{- /* A rule keeps the versions that the settings name, so that writes in others are converted. */}}
  {{- $named := .versions | default list }}
  {{- if kindIs "string" $named }}{{ $named = list $named }}{{ end }}
  {{- $isPinned := and (not (empty $named)) (not (regexMatch "[*?]" (join "" $named))) }}
  {{- $ruleGroup := ternary "*" $group (or $isPinned (regexMatch "[*?]" $group)) }}
  {{- range $version := ternary $named (list "*") $isPinned }}
    {{- range $subresource, $operations := $watch.operations }}
      {{- $rules = append $rules (dict "group" $ruleGroup "version" $version "resource" (print $resource $subresource) "operations" $operations) }}
    {{- end }}
  {{- end }}

  {{- $test := printf "request.resource.group + '/' + request.resource.resource == %s" (printf "%s/%s" $group $resource | toJson) }}
  {{- if regexMatch "[*?]" .kind }}
    {{- $pattern := include "fleetwarden.glob" (printf "%s/%s" $group $kind) }}
    {{- $test = printf "(request.kind.group + '/' + request.kind.kind).matches(%s) && !request.kind.kind.matches(%s)" (toJson $pattern) (include "fleetwarden.calls" . | toJson) }}
  {{- end }}
  {{- $tests = append $tests $test }}
  {{- if ne .updates "true" }}
    {{- $test = printf "%s && (request.operation != 'UPDATE' || %s)" $test .updates }}
  {{- end }}
  {{- $conditions = append $conditions $test }}

  {{- range include "fleetwarden.resolve" (dict "root" $.root "served" $.served "group" $group "kind" $kind "versions" $named) | fromJsonArray }}
    {{- if has "CREATE" (get $watch.operations "") }}
      {{- $readable = append $readable (dict "group" .group "version" .version "resource" ($watch.plural | default .resource) "isNeeded" (not (empty $named)) "isKnown" false) }}
    {{- end }}
  {{- else }}
    {{- $unserved = append $unserved $watch.kind }}
  {{- end }}
{{- end }}
{{- toJson (dict "rules" $rules "readable" $readable "tests" (uniq $tests) "conditions" (uniq $conditions) "unserved" (uniq $unserved)) }}
{{- end }}

{{/*
As JSON, the version in which each `group/resource` is audited. The scanner writes one report for
an object each time that it lists it, so all policies must agree. The choice is a version that a
policy needs, else one that a preset knows, else the newest. Takes every policy's `readable`.
*/}}
{{- define "fleetwarden.auditedVersions" -}}
{{- $ranks := dict }}
{{- $versions := dict }}
{{- range . }}
  {{- $key := printf "%s/%s" .group .resource }}
  {{- $numbers := append (regexFindAll "[0-9]+" .version -1) "0" }}
  {{- $maturity := regexFind "alpha|beta" .version | default "stable" }}
  {{- $rank := printf "%t %t %s %03d %03d" .isNeeded .isKnown $maturity (atoi (first $numbers)) (atoi (first (rest $numbers) | default "0")) }}
  {{- if gt $rank (get $ranks $key) }}
    {{- $_ := set $ranks $key $rank }}
    {{- $_ := set $versions $key .version }}
  {{- end }}
{{- end }}
{{- toJson $versions }}
{{- end }}
