apiVersion: v2
name: shop
version: 1.0.0
dependencies: [{name: redis, version: 1.0.0, repository: "https://charts.example"}]
