{{- $onCall := .Values.onCall | default dict }}
{{- if $onCall.create }}
{{- /* The objects of these groups hold login tokens, join tokens, TLS keys or whole Secrets. */}}
{{- $withTokens := list "oauth.openshift.io" "route.openshift.io" "management.cattle.io" "ext.cattle.io" "bootstrap.cluster.x-k8s.io" "work.open-cluster-management.io" "policy.open-cluster-management.io" "hive.openshift.io" }}
{{- $groups := list "policies.kubewarden.io" }}
{{- range concat .Capabilities.APIVersions (.Values.apiVersions | default list) }}
  {{- $apiVersion := regexReplaceAll "/[A-Z][^/]*$" . "" }}
  {{- if and (contains "/" $apiVersion) (not (has (dir $apiVersion) $withTokens)) }}
    {{- $groups = append $groups (dir $apiVersion) }}
  {{- end }}
{{- end }}
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ .Release.Name }}-on-call
  labels:
    {{- include "fleetwarden.labels" . | nindent 4 }}
rules:
  {{- /* A `get` on every resource would open proxies and consoles too, so the commands can do with `list`. */}}
  {{- if $onCall.readSecrets }}
  - apiGroups: ["*"]
    resources: ["*"]
    verbs: [list]
  {{- else }}
  {{- /* RBAC cannot leave one resource out, so this names each core resource but Secrets. */}}
  - apiGroups: [""]
    resources: [configmaps, endpoints, events, limitranges, namespaces, nodes, persistentvolumeclaims, persistentvolumes, pods, podtemplates, replicationcontrollers, resourcequotas, serviceaccounts, services]
    verbs: [list]
  - apiGroups: {{ uniq $groups | sortAlpha | toJson }}
    resources: ["*"]
    verbs: [list]
  - apiGroups: [management.cattle.io]
    resources: [clusters]
    verbs: [list]
  - apiGroups: [hive.openshift.io]
    resources: [clusterclaims, clusterdeployments, clusterpools, machinepools]
    verbs: [list]
  {{- end }}
  {{- /* `fleetwarden doctor` asks what policy-server and the audit scanner may read. */}}
  - apiGroups: [authorization.k8s.io]
    resources: [subjectaccessreviews]
    verbs: [create]
{{- with $onCall.groups }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: {{ $.Release.Name }}-on-call
  labels:
    {{- include "fleetwarden.labels" $ | nindent 4 }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: {{ $.Release.Name }}-on-call
subjects:
  {{- range . }}
  - apiGroup: rbac.authorization.k8s.io
    kind: Group
    name: {{ quote . }}
  {{- end }}
{{- end }}
{{- end }}
