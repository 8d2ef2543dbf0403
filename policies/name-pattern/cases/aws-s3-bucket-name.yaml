title: An S3 bucket's name follows all of S3's rules
policy: name-pattern
define:
  - &AWSCluster {apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSCluster}
steps:
  - create:
      <<: *AWSCluster
      metadata: {name: fits1}
      spec: {s3Bucket: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabc}}
  - create:
      <<: *AWSCluster
      metadata: {name: over1}
      spec: {s3Bucket: {name: abcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcdefghijabcd}}
    expect: [{rule: aws-s3-bucket-name, level: deny, says: "1 over the limit"}]
  - create: {<<: *AWSCluster, metadata: {name: three}, spec: {s3Bucket: {name: a.b}}}
  - create:
      <<: *AWSCluster
      metadata: {name: no-address}
      spec: {s3Bucket: {name: "10.0.0.256"}}
  - create: {<<: *AWSCluster, metadata: {name: bad}, spec: {s3Bucket: {name: ab}}}
    expect: [{rule: aws-s3-bucket-name, level: deny, says: "needs 3"}]
  - create: {<<: *AWSCluster, metadata: {name: bad}, spec: {s3Bucket: {name: "10.0.0.1"}}}
    expect: [{rule: aws-s3-bucket-name, level: deny, says: "IP address"}]
  - create: {<<: *AWSCluster, metadata: {name: bad}, spec: {s3Bucket: {name: a..b}}}
    expect: [{rule: aws-s3-bucket-name, level: deny, says: '".."'}]
  - create: {<<: *AWSCluster, metadata: {name: bad}, spec: {s3Bucket: {name: xn--ab}}}
    expect: [{rule: aws-s3-bucket-name, level: deny, says: '"xn--"'}]
  - create: {<<: *AWSCluster, metadata: {name: bad}, spec: {s3Bucket: {name: sthree-a1b}}}
    expect: [{rule: aws-s3-bucket-name, level: deny, says: '"sthree-"'}]
  - create: {<<: *AWSCluster, metadata: {name: bad}, spec: {s3Bucket: {name: abc-s3alias}}}
    expect: [{rule: aws-s3-bucket-name, level: deny, says: '"-s3alias"'}]
  - create: {<<: *AWSCluster, metadata: {name: bad}, spec: {s3Bucket: {name: abc--ol-s3}}}
    expect: [{rule: aws-s3-bucket-name, level: deny, says: '"--ol-s3"'}]
  - create: {<<: *AWSCluster, metadata: {name: bad}, spec: {s3Bucket: {name: Abc}}}
    expect: [{rule: aws-s3-bucket-name, level: deny, says: "'A'"}]
