{{- /* Argo CD's `normalize` makes a DNS name: applicationset/utils/template_functions.go. */ -}}
{{- define "fleetwarden.normalize" -}}
{{- regexReplaceAll "[^-a-z0-9.]" (lower .) "-" | trunc 253 | trimAll "-." -}}
{{- end -}}

{{- /* This is `Make` of gosimple/slug, for ASCII. It takes `text`, `limit` and `keepsWords`. */ -}}
{{- define "fleetwarden.slug" -}}
{{- if regexMatch "[^[:ascii:]]" .text }}{{ fail "slugify: not ASCII" }}{{ end -}}
{{- $slug := .text | trim | lower | replace "&" "and" | replace "@" "at" | replace "\"" "" | replace "'" "" -}}
{{- if not .keepsWords }}{{ $slug = trunc .limit $slug }}{{ end -}}
{{- $slug = regexReplaceAll "[^a-z0-9_]+" $slug "-" | trimAll "-_" -}}
{{- if and (gt .limit 0) (gt (len $slug) .limit) -}}
{{- $slug = regexReplaceAll "-[^-]*$" (trunc (int (add1 .limit)) $slug) "" | trunc .limit -}}
{{- end -}}
{{- $slug -}}
{{- end -}}
