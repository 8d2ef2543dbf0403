# The playground: a static site in dist/playground/. See docs/playground.md.

PLAYGROUND_WEB := crates/playground/web
PLAYGROUND_SITE := $(CURDIR)/dist/playground
PLAYGROUND_TARGET := $(abspath $(or $(CARGO_TARGET_DIR),target))
# Where scripts/playground-tools.sh puts Node.js when the machine has none.
WITH_NODE := env PATH="$(CURDIR)/.tools/node/bin:$$PATH"
PORT ?= 8080

.PHONY: playground playground-tools playground-site playground-lint playground-test

playground: playground-site ## Build the playground into dist/playground/ and serve it on loopback
	@$(WITH_NODE) node $(PLAYGROUND_WEB)/serve.js "$(PLAYGROUND_SITE)" $(PORT)

playground-tools:
	@sh scripts/playground-tools.sh

# The profile's own strip would remove a section that wasm-bindgen reads.
playground-site: toolchain playground-tools
	$(CARGO) rustc --locked --package fleetwarden-playground --lib --crate-type cdylib \
		--target $(WASM) --profile module -- -C strip=debuginfo
	rm -rf "$(PLAYGROUND_SITE)"
	$(CARGO) run --locked --package fleetwarden-playground-pack -- \
		"$(PLAYGROUND_TARGET)/$(WASM)/module/fleetwarden_playground.wasm" $(PLAYGROUND_WEB)/generated "$(PLAYGROUND_SITE)/examples"
	$(WITH_NODE) node $(PLAYGROUND_WEB)/build.js "$(PLAYGROUND_SITE)"

# After the site, because the type checker reads the generated bindings.
playground-lint: playground-site
	$(WITH_NODE) npm --prefix $(PLAYGROUND_WEB) run lint

playground-test: playground-lint
	@sh scripts/playground-tools.sh --browser
	$(CARGO) build --locked --package fleetwarden
	$(WITH_NODE) FLEETWARDEN="$(PLAYGROUND_TARGET)/debug/fleetwarden" \
		sh scripts/loopback-only.sh npm --prefix $(PLAYGROUND_WEB) test

e2e: playground-test
