{{/*
Sets `.plan`, which every template reads: for each policy that is on, its entries in catalog.json and
conditions.yaml, with its `settings`. `fleetwarden.addNamedKinds`, `fleetwarden.addOptionalKinds` and
`fleetwarden.addAudits` add to it.
No template names a policy or a setting of one: the rules declare those, and `make generate` writes them down.
*/}}
{{- define "fleetwarden.plan" -}}
{{- if not (hasKey . "plan") }}
{{- $_ := required "set `registry` to where `make push` put the modules, as host/path" .Values.registry }}
{{- $_ := set . "catalog" (.Files.Get "catalog.json" | fromJson) }}
{{- $_ := set . "served" (include "fleetwarden.served" . | fromJson) }}
{{- $_ := set . "plan" dict }}
{{- $conditions := .Files.Get "conditions.yaml" | fromYaml }}
{{- $allRuleIds := list }}
{{- range $name, $policy := .catalog.policies }}
  {{- $settings := get ($.Values.policies | default dict) $name | default dict | deepCopy }}
  {{- $ruleIds := concat .ruleIds (include "fleetwarden.select" (list $settings .ruleIdPaths) | fromJsonArray) }}
  {{- $allRuleIds = concat $allRuleIds $ruleIds }}
  {{- if not (has $name ($.Values.disabled | default list)) }}
    {{- $_ := set (set (set $policy "settings" $settings) "ruleIds" $ruleIds) "conditions" (get $conditions $name) }}
    {{- $_ := set $.plan $name $policy }}
    {{- $this := dict "root" $ "name" $name "policy" $policy }}
    {{- include "fleetwarden.checkNames" $this }}
    {{- include "fleetwarden.addSharedExempt" $this }}
    {{- include "fleetwarden.dropNulls" $settings }}
    {{- include "fleetwarden.addNamedKinds" $this }}
    {{- include "fleetwarden.addOptionalKinds" $this }}
  {{- end }}
{{- end }}
{{- include "fleetwarden.checkExemptRules" (dict "path" "exempt" "exempt" .Values.exempt "ids" $allRuleIds) }}
{{- include "fleetwarden.addAudits" . }}

{{- range .plan }}
  {{- $rules := dict }}
  {{- range concat .rules .audited }}
    {{- $key := printf "%s %s %s" .group .resource .version }}
    {{- $earlier := get $rules $key | default (dict "operations" list) }}
    {{- $operations := concat .operations $earlier.operations | uniq | sortAlpha }}
    {{- $_ := set $rules $key (set (set . "operations" $operations) "onlyWarns" (or .onlyWarns $earlier.onlyWarns)) }}
  {{- end }}
  {{- $_ := set . "rules" $rules }}
{{- end }}
{{- end }}
{{- end }}

{{/*
A policy's stage of the rollout. One that denies nothing until an object is marked has nothing to
try out. Takes root and name.
*/}}
{{- define "fleetwarden.stage" -}}
{{- $usual := ternary "enforce" .root.Values.rollout (get .root.plan .name).isForMarks }}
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
