{{/* Where Kubewarden runs, and which of its servers runs the policies. */}}

{{- define "fleetwarden.kubewardenNamespace" -}}
{{- .Values.kubewarden.namespace | default .Release.Namespace }}
{{- end }}

{{/* `true` if the policies get a server of their own: unless the values name another, or say no. */}}
{{- define "fleetwarden.hasOwnServer" -}}
{{- $create := .Values.policyServer.create }}
{{- if ternary $create (not .Values.kubewarden.policyServer) (kindIs "bool" $create) }}true{{ end }}
{{- end }}

{{- define "fleetwarden.sharedServer" -}}
{{- .Values.kubewarden.policyServer | default "default" }}
{{- end }}

{{/*
The name of our server and of its ServiceAccount. Kubewarden puts 25 characters before it in a
label, and names a Service after it, which can have no dot.
*/}}
{{- define "fleetwarden.ownServer" -}}
{{- $name := .Release.Name }}
{{- if regexMatch "^[^.]{1,38}$" $name }}{{ $name }}
{{- else }}{{ replace "." "-" $name | trunc 29 }}-{{ sha256sum $name | trunc 8 }}
{{- end }}
{{- end }}

{{/* Fails where Helm sees a cluster on which the policies would not work. */}}
{{- define "fleetwarden.checkCluster" -}}
{{- if include "fleetwarden.seesCluster" . }}
  {{- /* Not `kubeVersion` in Chart.yaml, which Helm also holds against the version that it assumes offline. */}}
  {{- if semverCompare "<1.30.0-0" .Capabilities.KubeVersion.Version }}
    {{- fail (printf "the match conditions need Kubernetes 1.30 or later, and this is %s" .Capabilities.KubeVersion.Version) }}
  {{- end }}
  {{- $namespace := include "fleetwarden.kubewardenNamespace" . }}
  {{- range (lookup "admissionregistration.k8s.io/v1" "ValidatingWebhookConfiguration" "" "kubewarden-controller-validating-webhook-configuration").webhooks }}
    {{- $actual := dig "clientConfig" "service" "namespace" $namespace . }}
    {{- if ne $actual $namespace }}
      {{- fail (printf "Kubewarden runs in the namespace %s, not in %s: set `kubewarden.namespace` to %s" $actual $namespace $actual) }}
    {{- end }}
  {{- end }}
{{- end }}
{{- end }}
