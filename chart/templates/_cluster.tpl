{{/* What the cluster serves. */}}

{{/*
As JSON, each served apiVersion with its kinds. One without kinds stands for all of them:
that is how `helm template` lists Kubernetes' own.
*/}}
{{- define "fleetwarden.served" -}}
{{- $entries := .Values.apiVersions }}
{{- range .Capabilities.APIVersions }}
  {{- $isBuiltIn := regexMatch "^([a-z]+/|[a-z.]+\\.k8s\\.io/)?v[0-9]" . }}
  {{- if or $isBuiltIn (not $.Values.apiVersions) }}{{ $entries = append $entries . }}{{ end }}
{{- end }}
{{- $served := dict }}
{{- range $entries }}
  {{- if regexMatch "/[A-Z][^/]*$" . }}
    {{- $_ := set $served (dir .) (append (get $served (dir .) | default list) (base .)) }}
  {{- /* Offline, Helm also lists betas that Kubernetes dropped long ago. */}}
  {{- else if not (or (hasKey $served .) (regexMatch "^([a-z]+|[a-z.]+\\.k8s\\.io)/v[0-9]+(alpha|beta)" .)) }}
    {{- $_ := set $served . list }}
  {{- end }}
{{- end }}
{{- toJson $served }}
{{- end }}

{{/* `true` if a preset's resource is served. Takes served and target. */}}
{{- define "fleetwarden.serves" -}}
{{- $apiVersion := trimPrefix "/" (printf "%s/%s" .target.group .target.version) }}
{{- $resource := first (splitList "/" .target.resource) }}
{{- if hasKey .served $apiVersion }}
  {{- $resources := list }}
  {{- range get .served $apiVersion }}{{ $resources = append $resources (include "fleetwarden.plural" .) }}{{ end }}
  {{- if or (not $resources) (has $resource $resources) }}true{{ end }}
{{- end }}
{{- end }}

{{/* The resource of a user's kind: from the values, else its CRD, else by rule. Takes root, group and kind. */}}
{{- define "fleetwarden.resource" -}}
{{- if not (hasKey .root "crdPlurals") }}
  {{- $plurals := dict }}
  {{- range (lookup "apiextensions.k8s.io/v1" "CustomResourceDefinition" "" "").items }}
    {{- $_ := set $plurals (printf "%s/%s" .spec.group .spec.names.kind) .spec.names.plural }}
  {{- end }}
  {{- $_ := set .root "crdPlurals" $plurals }}
{{- end }}
{{- $key := trimPrefix "/" (printf "%s/%s" .group .kind) }}
{{- get .root.Values.plurals $key | default (get .root.crdPlurals $key) | default (include "fleetwarden.plural" .kind) }}
{{- end }}

{{/*
As a JSON list, each served group, version and resource that a user's `group/Kind` glob names.
Takes root, served, kind, and globs for the versions.
*/}}
{{- define "fleetwarden.resolve" -}}
{{- $groups := include "fleetwarden.glob" (ternary "*" (include "fleetwarden.group" .kind) (eq .kind "*")) }}
{{- $name := base .kind }}
{{- $names := include "fleetwarden.glob" $name }}
{{- $isGlob := regexMatch "[*?]" $name }}
{{- $found := list }}
{{- range $apiVersion, $kinds := .served }}
  {{- $group := include "fleetwarden.group" $apiVersion }}
  {{- $isWanted := not $.versions }}
  {{- range $.versions }}
    {{- if regexMatch (include "fleetwarden.glob" .) (base $apiVersion) }}{{ $isWanted = true }}{{ end }}
  {{- end }}
  {{- if and $isWanted (regexMatch $groups $group) }}
    {{- if and (not $kinds) (not (regexMatch "[*?]" $.kind)) }}{{ $kinds = list $name }}{{ end }}
    {{- range $kinds }}
      {{- /* Discovery also lists the kinds of subresources and of calls. An audit of those fails. */}}
      {{- $isCall := regexMatch "^(Scale|Eviction|Binding|TokenRequest|(Pod|Node|Service)[A-Za-z]+Options|(Token|[A-Za-z]*Subject[A-Za-z]*)Review)$" . }}
      {{- if and (regexMatch $names .) (not (and $isGlob $isCall)) }}
        {{- $resource := include "fleetwarden.resource" (dict "root" $.root "group" $group "kind" .) }}
        {{- $found = append $found (dict "group" $group "version" (base $apiVersion) "resource" $resource) }}
      {{- end }}
    {{- end }}
  {{- end }}
{{- end }}
{{- toJson $found }}
{{- end }}
