# For OpenBench: `make EXE=path` builds the engine for this machine and copies it there.
EXE ?= tabiya
SUFFIX := $(if $(filter Windows_NT,$(OS)),.exe)
TARGET := ../../target/openbench

.PHONY: engine
engine:
	RUSTFLAGS="-C target-cpu=native" cargo build --release --locked --target-dir $(TARGET)
	cp $(TARGET)/release/tabiya$(SUFFIX) "$(EXE)$(SUFFIX)"
