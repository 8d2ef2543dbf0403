{{/*
Sets `.plan`, which every template reads: for each policy that is on, its catalog entry with
  settings  the user's
  watches   one entry for each of its webhook's rules: a group, version, resource and operations
  audited   each group and resource that the audit scan lists for it
  lookups   the kinds that it may read
  only      CEL tests, one of which a write must pass, if a rule names more than was meant
  matters   CEL tests, one of which holds for each write that can have a new finding
  canRefuse CEL that is false of the writes that always pass, if the policy has such
  unserved  the user's kinds that the cluster lacks
*/}}
{{- define "fleetwarden.plan" -}}
{{- if not (hasKey . "plan") }}
{{- $_ := required "set `registry` to where `make push` put the modules, as host/path" .Values.registry }}
{{- $served := include "fleetwarden.served" . | fromJson }}
{{- $conditions := .Files.Get "conditions.yaml" | fromYaml }}
{{- if .Values.exempt }}{{ include "fleetwarden.checkSharedExempt" . }}{{ end }}
{{- $plan := dict }}
{{- $readable := list }}
{{- range $name, $policy := omit (.Files.Get "catalog.json" | fromJson) "$comment" }}
{{- if not (has $name ($.Values.disabled | default list)) }}
  {{- $settings := get ($.Values.policies | default dict) $name | default dict | deepCopy }}
  {{- include "fleetwarden.addSharedExempt" (dict "shared" $.Values.exempt "settings" $settings "catalog" $policy) }}
  {{- include "fleetwarden.checkSettings" (dict "name" $name "settings" $settings "catalog" $policy) }}
  {{- include "fleetwarden.dropNulls" $settings }}
  {{- $kinds := include "fleetwarden.ownKinds" (dict "name" $name "settings" $settings "presets" $policy.marksCountOn "usual" (dig $name "ownKinds" "true" $conditions)) | fromJson }}
  {{- $presets := include "fleetwarden.presetWatches" (dict "served" $served "watches" $policy.watches) | fromJson }}
  {{- $own := include "fleetwarden.ownWatches" (dict "root" $ "served" $served "watches" $kinds.watches) | fromJson }}

  {{- $only := list }}
  {{- range $own.rules }}
    {{- if has "*" (list .group .resource) }}{{ $only = concat $presets.tests $own.tests }}{{ end }}
  {{- end }}

  {{- $matters := append $own.conditions (dig $name "presets" "false" $conditions) }}
  {{- range $setting, $entries := dig $name "withSetting" dict $conditions }}
    {{- range $key, $condition := $entries }}
      {{- /* YAML reads a bare `off` as false. */}}
      {{- $entry := get (get $settings $setting | default dict) $key | default "off" }}
      {{- if ne (toString $entry) "off" }}{{ $matters = append $matters $condition }}{{ end }}
    {{- end }}
  {{- end }}
  {{- if $kinds.readsLabels }}
    {{- $matters = append $matters "request.operation == 'UPDATE' && object.metadata.?labels != oldObject.metadata.?labels" }}
  {{- end }}

  {{- $lookups := $policy.lookups }}
  {{- range $kinds.lookups }}
    {{- $group := include "fleetwarden.group" .apiVersion }}
    {{- $resource := .resource | default (include "fleetwarden.resource" (dict "root" $ "group" $group "kind" .kind)) }}
    {{- $lookups = append $lookups (set . "resource" $resource) }}
  {{- end }}

  {{- $audited := ternary (concat $presets.readable $own.readable) list $policy.backgroundAudit }}
  {{- $readable = concat $readable $audited }}
  {{- range $key, $value := dict "settings" $settings "watches" (concat $presets.rules $own.rules) "audited" $audited "lookups" (uniq $lookups) "only" $only "matters" $matters "canRefuse" (dig $name "canRefuse" "" $conditions) "unserved" $own.unserved }}
    {{- $_ := set $policy $key $value }}
  {{- end }}
  {{- $_ := set $plan $name $policy }}
{{- end }}
{{- end }}

{{- $versions := include "fleetwarden.auditedVersions" $readable | fromJson }}
{{- range $policy := $plan }}
  {{- $audited := list }}
  {{- range .audited }}
    {{- if eq .version (get $versions (printf "%s/%s" .group .resource)) }}
      {{- $audited = append $audited (set (pick . "group" "version" "resource") "operations" (list "CREATE")) }}
    {{- end }}
  {{- end }}
  {{- $watches := dict }}
  {{- range concat .watches $audited }}
    {{- $key := printf "%s %s %s" .group .resource .version }}
    {{- $operations := concat .operations (dig $key "operations" list $watches) | uniq | sortAlpha }}
    {{- $onlyWarns := or .onlyWarns (dig $key "onlyWarns" false $watches) }}
    {{- $_ := set $watches $key (set (set . "operations" $operations) "onlyWarns" $onlyWarns) }}
  {{- end }}
  {{- $_ := set $policy "audited" $audited }}
  {{- $_ := set $policy "watches" $watches }}
{{- end }}
{{- $_ := set . "plan" $plan }}
{{- end }}
{{- end }}

{{/*
A policy's stage of the rollout. One that denies nothing until an object is marked has nothing to
try out. Takes root and name.
*/}}
{{- define "fleetwarden.stage" -}}
{{- $usual := ternary .root.Values.rollout "enforce" (empty (get .root.plan .name).marksCountOn) }}
{{- get (.root.Values.rolloutByPolicy | default dict) .name | default $usual }}
{{- end }}

{{/*
A policy's mode in Kubewarden. In `protect`, policy-server itself denies a write whose evaluation
runs out of time, which `warn` must not. On our own server the API server gives up first, so `warn`
needs `monitor` only on others. Takes root and name.
*/}}
{{- define "fleetwarden.mode" -}}
{{- $stage := include "fleetwarden.stage" . }}
{{- $isOnOwnServer := and (include "fleetwarden.hasOwnServer" .root) (not (get .root.plan .name).raw) }}
{{- if or (eq $stage "enforce") (and (eq $stage "warn") $isOnOwnServer) }}protect{{ else }}monitor{{ end }}
{{- end }}

{{/* A policy's settings at its stage, as YAML. Takes root and name. */}}
{{- define "fleetwarden.settings" -}}
{{- $settings := deepCopy (get .root.plan .name).settings }}
{{- if eq (include "fleetwarden.stage" .) "warn" }}{{ $_ := set $settings "level" "warn" }}{{ end }}
{{- if and (get .root.plan .name).lists (include "fleetwarden.hasOwnServer" .root) }}
  {{- $account := printf "%s:%s" (include "fleetwarden.kubewardenNamespace" .root) (include "fleetwarden.ownServer" .root) }}
  {{- $_ := set $settings "lookupUser" (print "system:serviceaccount:" $account) }}
{{- end }}
{{- toYaml $settings }}
{{- end }}
