# Publishing. See docs/releasing.md.

PUBLISH := --locked --package xtask --features publish
is_on = $(filter 1 true yes,$(1))

.PHONY: push dist ship-test

ifneq ($(filter push,$(MAKECMDGOALS)),)
ifeq ($(REGISTRY),)
$(error say where to push: make push REGISTRY=host/path)
endif
endif

push: build ## Publish the modules and the chart to REGISTRY=host/path
	$(CARGO) run $(PUBLISH) -- push "$(REGISTRY)" $(if $(call is_on,$(INSECURE)),--insecure) \
		$(if $(call is_on,$(SIGN)),--sign) $(if $(COSIGN_KEY),--key "$(COSIGN_KEY)")

dist: build ## Build the release archive into dist/
	$(CARGO) run $(PUBLISH) -- dist

# The builds come first, because there is no network where the tests run.
ship-test: build e2e-tools
	$(CARGO) build --locked --package fleetwarden
	$(CARGO) test $(PUBLISH) --bins --test shipping --no-run
	sh scripts/loopback-only.sh $(CARGO) test $(PUBLISH) --bins --test shipping

e2e: ship-test
