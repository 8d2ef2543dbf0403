resources: [api.yaml]
