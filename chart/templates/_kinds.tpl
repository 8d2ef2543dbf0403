{{/* The kinds that a policy's settings name. The policy is sent every write that its catalog entry asks for. */}}

{{/* The resource of a user's kind: from the values, else its CRD, else by rule. Takes root, group and kind. */}}
{{- define "fleetwarden.resource" -}}
{{- if not (hasKey .root "plurals") }}
  {{- $plurals := dict }}
  {{- range (lookup "apiextensions.k8s.io/v1" "CustomResourceDefinition" "" "").items }}
    {{- $_ := set $plurals (printf "%s/%s" .spec.group .spec.names.kind) .spec.names.plural }}
  {{- end }}
  {{- $_ := set .root "plurals" (mergeOverwrite $plurals (.root.Values.plurals | default dict)) }}
{{- end }}
{{- $plural := get .root.plurals (printf "%s/%s" .group .kind | trimPrefix "/") }}
{{- range .root.catalog.pluralEndings }}
  {{- if and (not $plural) (hasSuffix (first .) (lower $.kind)) }}{{ $plural = print (trimSuffix (first .) (lower $.kind)) (last .) }}{{ end }}
{{- end }}
{{- $plural }}
{{- end }}

{{/* As JSON, the group, version and kind in `group/Kind`, `group/version/Kind`, `Kind` or `v1/Kind`. */}}
{{- define "fleetwarden.parseKind" -}}
{{- $parts := splitList "/" (ternary "*/*" (regexReplaceAll "^v1/([^/]*)$" . "/v1/$1") (eq . "*")) }}
{{- $api := concat (initial $parts) (list "" "") }}
{{- toJson (dict "group" (index $api 0) "version" (index $api 1) "kind" (last $parts)) }}
{{- end }}

{{/*
Adds to the policy's `rules` and `lookups`, and gives it
  namedWrites  for each named kind, CEL that holds for the writes that are sent
  hasWildRule  whether a rule names more than was meant
  auditable    each served group, version and resource that the audit scan could list for it
  unserved     the named kinds that the cluster lacks
Takes root and policy.
*/}}
{{- define "fleetwarden.addNamedKinds" -}}
{{- range list "namedWrites" "auditable" "unserved" }}{{ $_ := set $.policy . list }}{{ end }}
{{- range $setting := .policy.kindSettings }}
{{- range $entry := ternary (list $.policy.settings) (include "fleetwarden.select" (list $.policy.settings .entries) | fromJsonArray) (empty .entries) }}
  {{- $given := dict }}
  {{- range $key, $paths := pick $setting "kinds" "apiVersions" "versions" "plural" "onlyWith" "unless" }}
    {{- $_ := set $given $key (include "fleetwarden.select" (list $entry $paths) | fromJsonArray) }}
  {{- end }}
  {{- if or $given.unless (and $setting.onlyWith (not $given.onlyWith)) }}{{ continue }}{{ end }}
  {{- range $written := $given.kinds }}{{ range $given.apiVersions | default (list "") }}
    {{- $named := include "fleetwarden.parseKind" (ternary $written (printf "%s/%s" . (base $written)) (empty .)) | fromJson }}
    {{- $_ := set $named "groupKind" (printf "%s/%s" $named.group $named.kind | trimPrefix "/") }}
    {{- if has $named.groupKind $setting.except }}{{ continue }}{{ end }}
    {{- $_ := set $named "versions" (ternary (list $named.version) $given.versions $setting.pinsApiVersion) }}
    {{- $_ := set $named "resource" "*" }}
    {{- if not (regexMatch "[*?]" $named.kind) }}
      {{- $_ := set $named "resource" (first $given.plural | default (include "fleetwarden.resource" (dict "root" $.root "group" $named.group "kind" $named.kind))) }}
    {{- end }}
    {{- if $setting.isLookedUp }}
      {{- $apiVersion := printf "%s/%s" $named.group ($named.version | default "v1") | trimPrefix "/" }}
      {{- $_ := set $.policy "lookups" (append $.policy.lookups (set (pick $named "group" "kind" "resource") "apiVersion" $apiVersion)) }}
    {{- end }}
    {{- if $setting.operations }}
      {{- $this := dict "root" $.root "policy" $.policy "setting" $setting "named" $named }}
      {{- include "fleetwarden.addRules" $this }}
      {{- include "fleetwarden.addAuditable" $this }}
    {{- end }}
  {{- end }}{{ end }}
{{- end }}
{{- end }}
{{- end }}

{{/*
The audit scanner gives up a policy that has a CREATE rule for something that is not served, but
overlooks a rule with a `*`. So each of these rules has one. Takes root, policy, setting and named.
*/}}
{{- define "fleetwarden.addRules" -}}
{{- $named := .named }}
{{- /* A rule keeps the versions that the settings name, so that writes in others are converted. */}}
{{- $isPinned := regexMatch "^[^*?]+$" (join "" $named.versions) }}
{{- $group := ternary "*" $named.group (or $isPinned (regexMatch "[*?]" $named.group)) }}
{{- if has "*" (list $group $named.resource) }}{{ $_ := set .policy "hasWildRule" true }}{{ end }}
{{- $writes := dict $named.resource .setting.operations }}
{{- range .setting.subresources }}{{ $_ := set $writes (printf "%s/%s" $named.resource .) (list "UPDATE") }}{{ end }}
{{- range $version := ternary $named.versions (list "*") $isPinned }}{{ range $resource, $operations := $writes }}
  {{- $_ := set $.policy "rules" (append $.policy.rules (dict "group" $group "version" $version "resource" $resource "operations" $operations)) }}
{{- end }}{{ end }}

{{- $isOfKind := printf "request.resource.group + '/' + request.resource.resource == %s" (printf "%s/%s" $named.group $named.resource | toJson) }}
{{- if regexMatch "[*?]" $named.groupKind }}
  {{- $pattern := include "fleetwarden.glob" (printf "%s/%s" $named.group $named.kind) }}
  {{- $isOfKind = printf "(request.kind.group + '/' + request.kind.kind).matches(%s) && !request.kind.kind.matches(%s)" (toJson $pattern) (toJson .root.catalog.unstoredKinds) }}
{{- end }}
{{- $_ := set .policy "namedWrites" (append .policy.namedWrites (printf "%s && request.operation in %s" $isOfKind (toJson .setting.operations))) }}
{{- end }}
