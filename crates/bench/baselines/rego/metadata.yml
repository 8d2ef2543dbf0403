rules: []
mutating: false
executionMode: gatekeeper
