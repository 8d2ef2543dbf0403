{{/* What the cluster serves. Only the audit scan's rules and the operators' kinds depend on it. */}}

{{/* `true` where Helm sees a cluster. Without one, it lists Kubernetes' own versions and no kinds. */}}
{{- define "fleetwarden.seesCluster" -}}
{{- if .Capabilities.APIVersions.Has "v1/Namespace" }}true{{ end }}
{{- end }}

{{/* As JSON, each served group with its versions, and their kinds. No kinds stands for all of them. */}}
{{- define "fleetwarden.served" -}}
{{- $seesCluster := include "fleetwarden.seesCluster" . }}
{{- $served := dict }}
{{- range $source, $entries := dict "helm" .Capabilities.APIVersions "values" .Values.apiVersions }}{{ range $entries }}
  {{- $hasKind := regexMatch "/[A-Z][^/]*$" . }}
  {{- $apiVersion := ternary (dir .) . $hasKind }}
  {{- $group := ternary (dir $apiVersion) "" (contains "/" $apiVersion) }}
  {{- $version := base $apiVersion }}
  {{- $isBuiltIn := regexMatch $.catalog.builtInGroups $group }}
  {{- $isReplaced := and (eq $source "helm") $.Values.apiVersions (not $isBuiltIn) }}
  {{- /* Offline, Helm also lists betas that Kubernetes dropped long ago. */}}
  {{- if or $isReplaced (and $isBuiltIn (not $hasKind) (regexMatch "alpha|beta" $version)) }}{{ continue }}{{ end }}
  {{- $kinds := dig $group $version list $served }}
  {{- if and $hasKind (or $seesCluster (not $isBuiltIn)) }}{{ $kinds = append $kinds (base .) }}{{ end }}
  {{- $_ := set $served $group (set (get $served $group | default dict) $version $kinds) }}
{{- end }}{{ end }}
{{- toJson $served }}
{{- end }}

{{/*
Adds those of the policy's `optionalKinds` that the cluster serves to its `rules` and `audits`, and
their condition to its `namedWrites`. Takes root and policy.
*/}}
{{- define "fleetwarden.addOptionalKinds" -}}
{{- range $index, $set := .policy.optionalKinds }}
  {{- if include "fleetwarden.select" (list $.policy.settings .unless) | fromJsonArray }}{{ continue }}{{ end }}
  {{- $served := list }}
  {{- range $group, $resources := .groups }}{{ with $versions := get $.root.served $group }}
    {{- range $kind, $resource := $resources }}{{ range $kinds := $versions }}
      {{- if and $kinds (not (has $kind $kinds)) }}{{ continue }}{{ end }}
      {{- /* One entry serves as both a rule and an audit. */}}
      {{- $served = append $served (dict "group" $group "kind" $kind "resource" $resource "version" "*" "versions" list "operations" (list "CREATE" "UPDATE") "isBuiltIn" false "isOptional" true) }}
      {{- break }}
    {{- end }}{{ end }}
  {{- end }}{{ end }}
  {{- if $served }}
    {{- $_ := set (set $.policy "rules" (concat $.policy.rules $served)) "audits" (concat $.policy.audits $served) }}
    {{- $_ := set $.policy "namedWrites" (append $.policy.namedWrites (index $.policy.conditions.optionalKinds $index | trim)) }}
  {{- end }}
{{- end }}
{{- end }}

{{/* Adds a named kind to the policy's `auditable`, or else to its `unserved`. Takes root, policy, setting and named. */}}
{{- define "fleetwarden.addAuditable" -}}
{{- $named := .named }}
{{- $isGlob := regexMatch "[*?]" $named.kind }}
{{- $groups := include "fleetwarden.glob" $named.group }}
{{- $names := include "fleetwarden.glob" $named.kind }}
{{- $wanted := list }}
{{- range $named.versions }}{{ $wanted = append $wanted (include "fleetwarden.glob" .) }}{{ end }}
{{- $isServed := false }}
{{- range $group, $versions := .root.served }}{{ range $version, $kinds := ternary $versions dict (regexMatch $groups $group) }}
  {{- if not (or $kinds (regexMatch "[*?]" $named.groupKind)) }}{{ $kinds = list $named.kind }}{{ end }}
  {{- range ternary $kinds list (regexMatch (join "|" $wanted) $version) }}
    {{- if or (not (regexMatch $names .)) (and $isGlob (regexMatch $.root.catalog.unstoredKinds .)) }}{{ continue }}{{ end }}
    {{- $isServed = true }}
    {{- $resource := ternary (include "fleetwarden.resource" (dict "root" $.root "group" $group "kind" .)) $named.resource (regexMatch "[*?]" $named.groupKind) }}
    {{- if and $.policy.backgroundAudit (has "CREATE" $.setting.operations) }}
      {{- $_ := set $.policy "auditable" (append $.policy.auditable (dict "group" $group "version" $version "resource" $resource "isNeeded" (not (empty $wanted)) "isKnown" false)) }}
    {{- end }}
  {{- end }}
{{- end }}{{ end }}
{{- if not $isServed }}{{ $_ := set .policy "unserved" (append .policy.unserved $named.groupKind) }}{{ end }}
{{- end }}

{{/*
Gives each policy `audited`, a CREATE rule for each resource that the audit scan is to list. The scanner
writes an object's report each time that it lists it, so all policies must agree on one version: one
that a policy needs, else one that a preset knows, else the newest. Takes the root.
*/}}
{{- define "fleetwarden.addAudits" -}}
{{- $best := dict }}
{{- range $policy := .plan }}
  {{- range $audit := .audits }}
    {{- $versions := ternary .versions list .isBuiltIn }}
    {{- range $version, $kinds := ternary dict (get $.served .group | default dict) .isBuiltIn }}
      {{- if or (not $kinds) (has $audit.kind $kinds) }}{{ $versions = append $versions $version }}{{ end }}
    {{- end }}
    {{- range $versions }}
      {{- $_ := set $policy "auditable" (append $policy.auditable (dict "group" $audit.group "version" . "resource" $audit.resource "isNeeded" $audit.isBuiltIn "isKnown" (has . $audit.versions) "isOptional" $audit.isOptional)) }}
    {{- end }}
  {{- end }}
  {{- range .auditable }}
    {{- $key := printf "%s/%s" .group .resource }}
    {{- $numbers := concat (regexFindAll "[0-9]+" .version -1) (list "0" "0") }}
    {{- $maturity := regexFind "alpha|beta" .version | default "stable" }}
    {{- $_ := set . "rank" (printf "%t %t %s %03d %03d" .isNeeded .isKnown $maturity (atoi (index $numbers 0)) (atoi (index $numbers 1))) }}
    {{- if gt .rank (dig $key "rank" "" $best) }}{{ $_ := set $best $key . }}{{ end }}
  {{- end }}
{{- end }}
{{- range .plan }}
  {{- $audited := list }}
  {{- range .auditable }}
    {{- if eq .version (get $best (printf "%s/%s" .group .resource)).version }}{{ $audited = append $audited (set . "operations" (list "CREATE")) }}{{ end }}
  {{- end }}
  {{- $_ := set . "audited" $audited }}
{{- end }}
{{- end }}
