{{/*
Sets `.plan`, which every template reads: for each policy that is on, its catalog entry with
  settings  the user's
  watches   one entry for each served group, version and resource, with its operations
  lookups   the kinds that it may read
  always    each `group/resource` whose writes all reach it
  unserved  the user's kinds that the cluster lacks
*/}}
{{- define "fleetwarden.plan" -}}
{{- if not (hasKey . "plan") }}
{{- $_ := required "set `registry` to where `make push` put the modules, as host/path" .Values.registry }}
{{- $served := include "fleetwarden.served" . | fromJson }}
{{- $plan := dict }}
{{- range $name, $policy := omit (.Files.Get "catalog.json" | fromJson) "$comment" }}
{{- if not (has $name $.Values.disabled) }}
  {{- $settings := get $.Values.policies $name | default dict }}
  {{- include "fleetwarden.checkSettings" (dict "name" $name "settings" $settings "ids" $policy.rules) }}
  {{- $own := include "fleetwarden.ownKinds" (dict "name" $name "settings" $settings) | fromJson }}

  {{- $targets := list }}
  {{- range $policy.watches }}
    {{- if include "fleetwarden.serves" (dict "served" $served "target" .) }}{{ $targets = append $targets . }}{{ end }}
  {{- end }}

  {{- /* A kind is audited in one version. Where that is not served, take the one whose status is watched. */}}
  {{- $audited := dict }}
  {{- range $policy.watches }}{{ if has "CREATE" .operations }}{{ $_ := set $audited (print .group .resource "/status") .resource }}{{ end }}{{ end }}
  {{- range $targets }}{{ if has "CREATE" .operations }}{{ $_ := unset $audited (print .group .resource "/status") }}{{ end }}{{ end }}
  {{- range $status := $targets }}
    {{- with get $audited (print .group .resource) }}
      {{- $targets = append $targets (dict "group" $status.group "version" $status.version "resource" . "operations" (list "CREATE")) }}
    {{- end }}
  {{- end }}

  {{- $always := list }}
  {{- $unserved := list }}
  {{- range $watch := $own.watches }}
    {{- range $found := include "fleetwarden.resolve" (dict "root" $ "served" $served "kind" .kind "versions" .versions) | fromJsonArray }}
      {{- $resource := $watch.plural | default .resource }}
      {{- if $watch.always }}{{ $always = append $always (printf "%s/%s" .group $resource) }}{{ end }}
      {{- range $subresource, $operations := $watch.operations }}
        {{- $targets = append $targets (dict "group" $found.group "version" $found.version "resource" (print $resource $subresource) "operations" $operations) }}
      {{- end }}
    {{- else }}
      {{- $unserved = append $unserved $watch.kind }}
    {{- end }}
  {{- end }}

  {{- $watches := dict }}
  {{- range $targets }}
    {{- $key := printf "%s %s %s" .group .resource .version }}
    {{- $operations := concat .operations (dig $key "operations" list $watches) | uniq | sortAlpha }}
    {{- $_ := set $watches $key (set . "operations" $operations) }}
  {{- end }}

  {{- $lookups := $policy.lookups }}
  {{- range $own.lookups }}
    {{- $group := include "fleetwarden.group" .apiVersion }}
    {{- $resource := .resource | default (include "fleetwarden.resource" (dict "root" $ "group" $group "kind" .kind)) }}
    {{- $lookups = append $lookups (set . "resource" $resource) }}
  {{- end }}

  {{- range $key, $value := dict "settings" $settings "watches" $watches "lookups" (uniq $lookups) "always" (uniq $always | sortAlpha) "unserved" (uniq $unserved) }}
    {{- $_ := set $policy $key $value }}
  {{- end }}
  {{- $_ := set $plan $name $policy }}
{{- end }}
{{- end }}
{{- $_ := set . "plan" $plan }}
{{- end }}
{{- end }}

{{/* A policy's stage of the rollout. Takes root and name. */}}
{{- define "fleetwarden.stage" -}}
{{- get .root.Values.rolloutByPolicy .name | default .root.Values.rollout }}
{{- end }}

{{/* A policy's settings at its stage, as YAML. Takes root and name. */}}
{{- define "fleetwarden.settings" -}}
{{- $settings := deepCopy (get .root.plan .name).settings }}
{{- if eq (include "fleetwarden.stage" .) "warn" }}{{ $_ := set $settings "level" "warn" }}{{ end }}
{{- toYaml $settings }}
{{- end }}
