{{- $alerts := .Values.alerts | default dict }}
{{- if $alerts.enabled }}
{{- include "fleetwarden.plan" . }}
{{- /* Kubewarden names a webhook after its policy's object, with a prefix that differs by version. */}}
{{- $ours := printf "name=~`(clusterwide-|kw\\.cap\\.)%s-(%s)(-.*)?\\.kubewarden\\.admission`" (regexQuoteMeta .Release.Name) (keys .plan | sortAlpha | join "|") }}
{{- $open := printf "apiserver_admission_webhook_fail_open_count{%s}" $ours }}
{{- $denied := printf "apiserver_admission_webhook_rejection_count{%s,error_type=\"no_error\"}" $ours }}
{{- /* A counter is not there until it first counts, and increase() misses that first step.
So a new one counts whole, if its API server was scraped before. */}}
{{- $growth := "sum by (name) ((%[1]s unless %[1]s offset %[2]s) and on (instance) (apiserver_admission_step_admission_duration_seconds_count offset %[2]s) or increase(%[1]s[%[2]s]))" }}
{{- /* Each replica watches a namespace's budgets once at most, and so may one other controller. */}}
{{- $watches := `apiserver_longrunning_requests{verb="WATCH",scope="namespace",resource="poddisruptionbudgets"}` }}
{{- $namespaces := `apiserver_storage_objects{resource="namespaces"}` }}
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: {{ .Release.Name }}
  namespace: {{ quote .Release.Namespace }}
  labels:
    {{- merge (include "fleetwarden.labels" . | fromYaml) ($alerts.labels | default dict) | toYaml | nindent 4 }}
spec:
  groups:
    - name: {{ .Release.Name }}
      rules:
        {{- range list
          (dict "alert" "FleetwardenFailingOpen" "severity" "critical" "for" "5m"
            "expr" (printf "%s > 0" (printf $growth $open "10m"))
            "summary" "Writes pass unchecked, since a policy's webhook gives no answer.")
          (dict "alert" "FleetwardenSlow" "severity" "warning" "for" "15m"
            "expr" (printf "histogram_quantile(0.9, sum by (name, le) (rate(apiserver_admission_webhook_admission_duration_seconds_bucket{%s}[10m]))) > 1" $ours)
            "summary" "A policy takes over a second for more than one write in ten.")
          (dict "alert" "FleetwardenDenialBurst" "severity" "warning" "for" "5m"
            "expr" (printf "%s > 20" (printf $growth $denied "10m"))
            "summary" "A policy denies writes in a burst, as when a controller retries.")
          (dict "alert" "FleetwardenRestartDue" "severity" "info" "for" "15m" "subject" "The API server holds those watches too."
            "expr" (printf "sum(%s) > %d * (max(%s) + 500)" $watches (int (dig "replicas" 2 ($.Values.policyServer.spec | default dict) | add1)) $namespaces)
            "summary" "policy-server keeps watches on many namespaces that are gone.")
        }}
        {{- $page := printf "alerts.md#%s" (lower .alert) }}
        - alert: {{ .alert }}
          expr: {{ toJson .expr }}
          for: {{ .for }}
          labels:
            severity: {{ .severity }}
          annotations:
            summary: {{ toJson .summary }}
            description: {{ printf "%s See docs/%s in fleetwarden's manual." (.subject | default "The webhook is {{ $labels.name }}.") $page | toJson }}
            {{- with $alerts.manualUrl }}
            runbook_url: {{ printf "%s/%s" (trimSuffix "/" .) $page | toJson }}
            {{- end }}
        {{- end }}
{{- end }}
