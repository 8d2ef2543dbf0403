{{- include "fleetwarden.plan" . }}
{{- include "fleetwarden.checkCluster" . }}
{{- $hasOwnServer := not (empty (include "fleetwarden.hasOwnServer" .)) }}
{{- $server := include (ternary "fleetwarden.ownServer" "fleetwarden.sharedServer" $hasOwnServer) . }}
{{- range $name, $policy := .plan }}
{{- $this := dict "root" $ "name" $name "version" $policy.version }}
{{- $mode := include "fleetwarden.mode" $this }}

{{- /* A webhook has one failure policy, so creations that must fail get a second one. */}}
{{- $rules := dict "Ignore" list "Fail" list }}
{{- range $watch := $policy.watches }}
  {{- $mustFail := and (eq $.Values.createFailurePolicy "Fail") (eq $mode "protect") (has "CREATE" .operations) (not .onlyWarns) }}
  {{- $split := ternary (dict "Fail" (list "CREATE") "Ignore" (without .operations "CREATE")) (dict "Ignore" .operations) $mustFail }}
  {{- range $failurePolicy, $operations := $split }}
    {{- if $operations }}
      {{- $rule := dict "apiGroups" (list $watch.group) "apiVersions" (list $watch.version) "resources" (list $watch.resource) "operations" $operations }}
      {{- $_ := set $rules $failurePolicy (append (get $rules $failurePolicy) $rule) }}
    {{- end }}
  {{- end }}
{{- end }}

{{- range $failurePolicy, $rules := $rules }}
{{- if $rules }}
---
apiVersion: policies.kubewarden.io/v1
kind: ClusterAdmissionPolicy
metadata:
  {{- /* Kubewarden refuses a change of server, or back to monitor mode. A new name makes it a replacement. */}}
  name: {{ $.Release.Name }}-{{ $name }}
    {{- if eq $failurePolicy "Fail" }}-create{{ end }}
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
  failurePolicy: {{ $failurePolicy }}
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
  {{- with $.Values.namespaceExpressions }}
  namespaceSelector:
    matchExpressions:
      {{- toYaml . | nindent 6 }}
  {{- end }}
  {{- with $policy.lookups }}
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
