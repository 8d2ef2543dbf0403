image: registry.example/app:1
replicas: 2
budget:
  minAvailable: 1
  suffix: ""
