{{/* What the cluster serves. Only the audit scan's rules depend on it. */}}

{{/* `true` where Helm sees a cluster. Without one, it lists Kubernetes' own versions and no kinds. */}}
{{- define "fleetwarden.seesCluster" -}}
{{- if .Capabilities.APIVersions.Has "v1/Namespace" }}true{{ end }}
{{- end }}

{{/* `true` for one of Kubernetes' own API groups. */}}
{{- define "fleetwarden.isBuiltIn" -}}
{{- if regexMatch (include "fleetwarden.builtInGroups" .) . }}true{{ end }}
{{- end }}
{{- define "fleetwarden.builtInGroups" }}^([a-z]*|.+[.]k8s[.]io)${{ end }}

{{/* As JSON, each served group with its versions, and their kinds. No kinds stands for all of them. */}}
{{- define "fleetwarden.served" -}}
{{- $seesCluster := include "fleetwarden.seesCluster" . }}
{{- $served := dict }}
{{- range $source, $entries := dict "helm" .Capabilities.APIVersions "values" .Values.apiVersions }}
{{- range $entries }}
  {{- $hasKind := regexMatch "/[A-Z][^/]*$" . }}
  {{- $apiVersion := ternary (dir .) . $hasKind }}
  {{- $group := include "fleetwarden.group" $apiVersion }}
  {{- $version := base $apiVersion }}
  {{- $isBuiltIn := include "fleetwarden.isBuiltIn" $group }}
  {{- $isReplaced := and (eq $source "helm") $.Values.apiVersions (not $isBuiltIn) }}
  {{- /* Offline, Helm also lists betas that Kubernetes dropped long ago. */}}
  {{- $isDropped := and $isBuiltIn (not $hasKind) (regexMatch "alpha|beta" $version) }}
  {{- if not (or $isReplaced $isDropped) }}
    {{- $versions := get $served $group | default dict }}
    {{- $kinds := get $versions $version | default list }}
    {{- $hasAllKinds := and $isBuiltIn (not $seesCluster) }}
    {{- if and $hasKind (not $hasAllKinds) }}{{ $kinds = append $kinds (base .) }}{{ end }}
    {{- $_ := set $served $group (set $versions $version $kinds) }}
  {{- end }}
{{- end }}
{{- end }}
{{- toJson $served }}
{{- end }}

{{/* As a JSON list, the served versions of a preset's kind. Takes served, group and kind. */}}
{{- define "fleetwarden.servedVersions" -}}
{{- $found := list }}
{{- range $version, $kinds := get .served .group | default dict }}
  {{- if or (not $kinds) (has $.kind $kinds) }}{{ $found = append $found $version }}{{ end }}
{{- end }}
{{- toJson $found }}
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
{{- get (.root.Values.plurals | default dict) $key | default (get .root.crdPlurals $key) | default (include "fleetwarden.plural" .kind) }}
{{- end }}

{{/* The kinds of subresources and of calls, which no glob stands for: nothing stores them. */}}
{{- define "fleetwarden.calls" -}}
^(Scale|Eviction|Binding|TokenRequest|(Pod|Node|Service)[A-Za-z]+Options|(Token|[A-Za-z]*Subject[A-Za-z]*)Review)$
{{- end }}

{{/*
As a JSON list, each served group, version and resource of a user's kind. Takes root, served,
and globs for its group, kind and versions.
*/}}
{{- define "fleetwarden.resolve" -}}
{{- $groups := include "fleetwarden.glob" .group }}
{{- $names := include "fleetwarden.glob" .kind }}
{{- $calls := include "fleetwarden.calls" . }}
{{- $isGlob := regexMatch "[*?]" .kind }}
{{- $found := list }}
{{- range $group, $versions := .served }}
{{- range $version, $kinds := ternary $versions dict (regexMatch $groups $group) }}
  {{- $isWanted := not $.versions }}
  {{- range $.versions }}
    {{- if regexMatch (include "fleetwarden.glob" .) $version }}{{ $isWanted = true }}{{ end }}
  {{- end }}
  {{- if not (or $kinds $isGlob (regexMatch "[*?]" $.group)) }}{{ $kinds = list $.kind }}{{ end }}
  {{- range $kinds }}
    {{- if and $isWanted (regexMatch $names .) (not (and $isGlob (regexMatch $calls .))) }}
      {{- $resource := include "fleetwarden.resource" (dict "root" $.root "group" $group "kind" .) }}
      {{- $found = append $found (dict "group" $group "version" $version "resource" $resource) }}
    {{- end }}
  {{- end }}
{{- end }}
{{- end }}
{{- toJson $found }}
{{- end }}
