{{- include "fleetwarden.plan" . }}
{{- include "fleetwarden.checkCluster" . }}
{{- $hasOwnServer := not (empty (include "fleetwarden.hasOwnServer" .)) }}
{{- $server := include (ternary "fleetwarden.ownServer" "fleetwarden.sharedServer" $hasOwnServer) . }}
{{- range $name, $policy := .plan }}
{{- $this := dict "root" $ "name" $name "version" $policy.version }}
{{- $mode := include "fleetwarden.mode" $this }}
{{- $isEnforced := eq (include "fleetwarden.stage" $this) "enforce" }}

{{- /*
A webhook has one failure policy, so the writes that must fail get one of their own. It stays at
`warn`, since a deploy tool that does not prune would leave the enforcing one behind. A policy
for marks needs none, since a mark that comes in unchecked still protects.
*/}}
{{- $rules := dict "" list "-create" list }}
{{- $shared := dict }}
{{- range $rule := $policy.rules }}
  {{- $isApart := and (eq $.Values.createFailurePolicy "Fail") (eq $mode "protect") (has "CREATE" .operations) (not .onlyWarns) (not $policy.isForMarks) }}
  {{- $split := ternary (dict "-create" (list "CREATE") "" (without .operations "CREATE")) (dict "" .operations) $isApart }}
  {{- range $suffix, $operations := $split }}
    {{- /* An operator's many resources share one rule for each group and version. */}}
    {{- $key := print (list $suffix $rule.group $rule.version $operations) }}
    {{- if and $rule.isOptional (hasKey $shared $key) }}
      {{- $part := get $shared $key }}
      {{- $_ := set $part "resources" (append $part.resources $rule.resource) }}
    {{- else if $operations }}
      {{- $part := dict "apiGroups" (list $rule.group) "apiVersions" (list $rule.version) "resources" (list $rule.resource) "operations" $operations }}
      {{- $_ := set $rules $suffix (append (get $rules $suffix) $part) }}
      {{- if $rule.isOptional }}{{ $_ := set $shared $key $part }}{{ end }}
    {{- end }}
  {{- end }}
{{- end }}

{{- range $suffix, $rules := $rules }}
{{- if $rules }}
---
apiVersion: policies.kubewarden.io/v1
kind: ClusterAdmissionPolicy
metadata:
  {{- /* Kubewarden refuses a change of server, or back to monitor mode. A new name makes it a replacement. */}}
  name: {{ $.Release.Name }}-{{ $name }}{{ $suffix }}
    {{- if $hasOwnServer }}-own
    {{- else if ne $server "default" }}-on-{{ $server }}{{ end }}
    {{- if eq $mode "monitor" }}-monitor{{ end }}
  labels:
    {{- include "fleetwarden.labels" $ | nindent 4 }}
    app.kubernetes.io/component: {{ $name }}
  annotations:
    {{- toYaml $policy.annotations | nindent 4 }}
spec:
  module: {{ include "fleetwarden.module" $this | quote }}
  policyServer: {{ quote $server }}
  mode: {{ $mode }}
  mutating: false
  backgroundAudit: {{ $policy.backgroundAudit }}
  failurePolicy: {{ ternary "Fail" "Ignore" (and $isEnforced (eq $suffix "-create")) }}
  timeoutSeconds: {{ $.Values.timeoutSeconds }}
  {{- /*
  policy-server answers an evaluation that runs out of time with a denial, whatever the failure
  policy. So it gets all the time that Kubewarden allows, in place of its default of two seconds.
  A server of our own has a longer limit still.
  */}}
  {{- if not $hasOwnServer }}
  timeoutEvalSeconds: {{ $.Values.timeoutSeconds }}
  {{- end }}
  rules:
    {{- range $rules }}
    - {{ toJson . }}
    {{- end }}
  matchConditions:
    {{- include "fleetwarden.matchConditions" $this | nindent 4 }}
  {{- with and (not $policy.isForMarks) $.Values.namespaceExpressions }}
  namespaceSelector:
    matchExpressions:
      {{- toYaml . | nindent 6 }}
  {{- end }}
  {{- with uniq $policy.lookups }}
  contextAwareResources:
    {{- range . }}
    - {{ toJson (pick . "apiVersion" "kind") }}
    {{- end }}
  {{- end }}
  settings:
    {{- include "fleetwarden.settings" $this | nindent 4 }}
{{- end }}
{{- end }}
{{- end }}
