# Fuzzing. See docs/testing.md.

FUZZ_TARGETS ?= request settings reply manifest
FUZZ_SECONDS ?= 600

.PHONY: fuzz

# No sanitizer: the code under test has no `unsafe`, and stable Rust then suffices.
fuzz: toolchain ## Fuzz each of FUZZ_TARGETS for FUZZ_SECONDS
	$(CARGO) fuzz --version || $(CARGO) install --locked cargo-fuzz
	for target in $(FUZZ_TARGETS); do \
		$(CARGO) run --locked --package fleetwarden-fuzz --bin $$target -- fuzz/corpus/$$target && \
		$(CARGO) fuzz run --sanitizer none --debug-assertions --codegen-units 16 $$target -- \
			-max_total_time=$(FUZZ_SECONDS) -timeout=20 || exit 1; \
	done
