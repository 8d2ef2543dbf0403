# `make help` lists the targets. Each installs what it is missing.

# Where scripts/toolchain.sh puts a toolchain when rustup cannot supply one, where
# scripts/e2e-tools.sh puts the servers and their clients, and where scripts/test-tools.sh puts helm
# and kubectl.
export PATH := $(CURDIR)/.tools/rust/bin:$(CURDIR)/.tools/e2e/bin:$(PATH):$(HOME)/.cargo/bin:$(CURDIR)/.tools/test/bin

# Through env, because some versions of make search only the PATH they started with.
CARGO := env cargo
WASM := wasm32-unknown-unknown
BASELINES := crates/bench/baselines/Cargo.toml
POLICIES := $(patsubst policies/%/Cargo.toml,--package policy-%,$(wildcard policies/*/Cargo.toml))

.DEFAULT_GOAL := help
.PHONY: help toolchain test-tools e2e-tools build demo test e2e live-test conformance conformance-kwctl conformance-adapter conformance-specs lint generate baselines bench bench-command bench-live bench-drain bench-starts bench-fleet clean

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z0-9-]+:.*## / { printf "  make %-12s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)

toolchain:
	@sh scripts/toolchain.sh

test-tools:
	@sh scripts/test-tools.sh

e2e-tools:
	@sh scripts/e2e-tools.sh

build: toolchain ## Build the annotated modules into dist/
	$(CARGO) xtask build

# `--workspace --examples` resolves features as `make test` does, so that both use one wasmtime.
demo: toolchain ## Show six failures, each refused and then repaired
	@echo "Building the modules and wasmtime. The first time, this takes a few minutes." >&2
	@CARGO_TERM_QUIET=true $(CARGO) xtask build >/dev/null
	@$(CARGO) build --quiet --locked --workspace --examples --bin demo
	@"$(or $(CARGO_TARGET_DIR),target)/debug/demo"

test: test-tools lint build ## Lint, then run the unit, property, wasmtime and chart tests
	$(CARGO) test --locked --workspace --no-fail-fast

e2e: live-test ## Test against real servers and a real browser, on loopback
	env shellcheck --external-sources .ci/run scripts/*.sh

# E2E picks tests by name. The command, which some of them run, is built along with its own tests.
# The builds come first, because there is no network where the tests run.
live-test: build e2e-tools
	$(CARGO) build $(PUBLISH)
	$(CARGO) test --locked --workspace --test live --test cli --no-run
	sh scripts/loopback-only.sh $(CARGO) test --locked --workspace --test live -- $(E2E)

# Each part needs only its own programs, and the others run even if it fails. E2E picks tests of the
# live suite, and then only those run.
conformance conformance-kwctl conformance-adapter: export FLEETWARDEN_CONFORMANCE := 1
conformance: ## Test through the programs of Kubewarden, Cluster API, the providers and HyperFleet
	$(MAKE) --keep-going $(if $(E2E),,conformance-kwctl conformance-adapter conformance-specs) live-test

conformance-kwctl: build
	$(CARGO) test --locked --workspace --test cases kwctl/
	$(CARGO) test --locked --workspace --test cli --no-run
	sh scripts/loopback-only.sh $(CARGO) test --locked --workspace --test cli manual -- --ignored

conformance-adapter: toolchain
	$(CARGO) test --locked --workspace --lib --no-run
	sh scripts/loopback-only.sh $(CARGO) test --locked --workspace --lib dry_run -- --ignored --nocapture

conformance-specs: toolchain
	$(CARGO) test --locked --workspace --test specs -- --ignored --nocapture

lint: toolchain ## Check formatting, clippy and the generated files
	$(CARGO) fmt --all --check
	env rustfmt --edition 2024 --check crates/bench/baselines/*/src/lib.rs
	$(CARGO) clippy --locked --workspace --all-features --all-targets -- --deny warnings
	$(CARGO) clippy --locked --workspace --all-features --test live --test shipping -- --deny warnings
	$(CARGO) clippy --locked --target $(WASM) $(POLICIES) -- --deny warnings
	$(CARGO) clippy --locked --manifest-path $(BASELINES) --target-dir target -- --deny warnings
	$(CARGO) xtask generate --check

generate: toolchain ## Rewrite the generated files
	$(CARGO) xtask generate

baselines: toolchain
	$(CARGO) build --locked --release --target $(WASM) --manifest-path $(BASELINES) --target-dir target/baselines

bench: build baselines ## Count the modules' fuel against baselines; BENCH passes arguments
	$(CARGO) run --locked --profile measure --package fleetwarden-bench -- $(BENCH)

bench-live: baselines ## Time a management cluster's writes; needs policy-server on PATH
	$(MAKE) live-test E2E="--ignored --exact bench"

bench-fleet: ## Measure policy-server on 3, 300 and 1,000 namespaces; needs it on PATH
	$(MAKE) live-test E2E="--ignored --exact lookups::bench"
	$(MAKE) live-test E2E="--ignored --exact lookups::churn"

bench-command: toolchain ## Measure each command on 100 and 1,000 hosted clusters; BENCH chooses rows
	$(CARGO) bench --locked --package fleetwarden --bench scale -- $(BENCH)

bench-drain: toolchain ## Measure can-drain on 150,000 pods, and against kubectl and the scheduler on a live server
	$(CARGO) bench --locked --package fleetwarden --bench drain
	$(MAKE) live-test E2E="--ignored --exact answers::bench"
	$(MAKE) live-test E2E="--ignored --exact answers::hangs_foreseen"

bench-starts: ## Count the first deletions that hang in 400 starts; needs policy-server on PATH
	$(MAKE) live-test E2E="--ignored --exact lookups::first_deletion"

clean: ## Remove what was built
	rm -rf target dist

include mk/*.mk
