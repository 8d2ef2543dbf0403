namespace: shop
resources: [../base]
replicas: [{name: api, count: 2}]
