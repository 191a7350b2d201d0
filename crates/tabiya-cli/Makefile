# For OpenBench: `make EXE=path` builds the engine for this machine and copies it there.
# `EVALFILE=path` builds that network in, in the place of the usual one.
EXE ?= tabiya
SUFFIX := $(if $(filter Windows_NT,$(OS)),.exe)
TARGET := ../../target/openbench
FLAGS := -C target-cpu=native $(if $(EVALFILE),--cfg tabiya_network)

.PHONY: engine
engine:
	$(if $(EVALFILE),network="$$(realpath "$(EVALFILE)")" && TABIYA_NETWORK="$$network") \
	RUSTFLAGS="$(FLAGS)" cargo build --release --locked --target-dir $(TARGET)
	$(TARGET)/release/tabiya$(SUFFIX) eval > /dev/null # Fails if that is no network.
	cp $(TARGET)/release/tabiya$(SUFFIX) "$(EXE)$(SUFFIX)"
