PREFIX ?= /usr/local
# Only some shells expand the tilde in `make install PREFIX=~/.local`.
override PREFIX := $(patsubst ~/%,$(HOME)/%,$(PREFIX))
DESTDIR ?=
CARGO_TARGET_DIR ?= target
RELEASE := $(CARGO_TARGET_DIR)/release/2048
PLAY := $(CARGO_TARGET_DIR)/play/2048
# The binary to install. Another one than the release build is taken as it is.
BINARY ?= $(RELEASE)

# Right after rustup has run, the shell does not know of cargo yet.
export PATH := $(PATH):$(HOME)/.cargo/bin

# The ncurses of macOS is too old, and Homebrew keeps its own where pkg-config does not look.
ifeq ($(shell uname),Darwin)
export PKG_CONFIG_PATH := $(shell brew --prefix 2>/dev/null)/opt/ncurses/lib/pkgconfig:$(PKG_CONFIG_PATH)
endif

ROOT = $(DESTDIR)$(PREFIX)
# systemd looks here under /usr, /usr/local and ~/.local alike.
UNITS ?= share/systemd/user
# Debian's zsh looks in another folder under /usr.
ZSH_COMPLETIONS ?= share/zsh/site-functions
BASH_COMPLETIONS := share/bash-completion/completions
FISH_COMPLETIONS := share/fish/vendor_completions.d
MANUAL := share/man/man6
DATA_FILES = $(UNITS)/2048.socket $(UNITS)/2048.service $(MANUAL)/2048.6 \
	$(BASH_COMPLETIONS)/2048 $(ZSH_COMPLETIONS)/_2048 $(FISH_COMPLETIONS)/2048.fish
SOURCES := Cargo.toml Cargo.lock cli/build.rs $(shell find cli/src cli/completions cli/learn daemon/src shared/src systemd */Cargo.toml -type f)
TEST_PACKAGES := fish jq man-db ncurses-term parallel procps python3 socat strace systemd util-linux zsh

.PHONY: run build test setup install uninstall deb check-installs check-macos bench fuzz screenshots

run: $(PLAY)
	@"$(PLAY)"

build: $(RELEASE)

# By file, so that `sudo make install` after `make build` needs no Rust.
$(RELEASE) $(PLAY): $(CARGO_TARGET_DIR)/%/2048: $(SOURCES)
	@scripts/setup
	cargo build --profile $* --locked --package twenty48
	@touch "$@"

# Many tests wait for a terminal or a timeout, and would leave their core idle.
test: export RUST_TEST_THREADS ?= $(shell echo $$((2 * $$(getconf _NPROCESSORS_ONLN))))

# Where the tools cannot be installed, the tests that need one fail and name it, and the others still run.
# The ignored tests are those that need root. CI must run them.
test: setup
	-@[ "$$(uname)" != Linux ] || scripts/setup $(TEST_PACKAGES)
	cargo test --workspace --locked -- $(if $(CI)$(filter 0,$(shell id -u)),--include-ignored)

setup:
	@scripts/setup

# Without `install -D`, which means something else on macOS.
install: $(BINARY)
	umask 022 && for folder in bin $(dir $(DATA_FILES)); do mkdir -p "$(ROOT)/$$folder"; done
	install -m 755 "$(BINARY)" "$(ROOT)/bin/2048"
	cp systemd/2048.socket "$(ROOT)/$(UNITS)"
	sed 's|^ExecStart=/usr/bin/2048|ExecStart="$(subst %,%%,$(PREFIX))/bin/2048"|' systemd/2048.service \
		> "$(ROOT)/$(UNITS)/2048.service"
	"$(BINARY)" man > "$(ROOT)/$(MANUAL)/2048.6"
	cp cli/completions/2048.bash "$(ROOT)/$(BASH_COMPLETIONS)/2048"
	cp cli/completions/2048.zsh "$(ROOT)/$(ZSH_COMPLETIONS)/_2048"
	cp cli/completions/2048.fish "$(ROOT)/$(FISH_COMPLETIONS)"
	cd "$(ROOT)" && chmod 644 $(DATA_FILES)
	@[ -n "$(DESTDIR)" ] || ! command -v zsh >/dev/null || zsh -fc '(( $$fpath[(Ie)$$0] ))' "$(ROOT)/$(ZSH_COMPLETIONS)" || \
		printf '%s\n' 'For completions in zsh, add this line to ~/.zshrc, before compinit:' '  fpath=("$(ROOT)/$(ZSH_COMPLETIONS)" $$fpath)'

uninstall:
	cd "$(ROOT)" && rm -f bin/2048 $(DATA_FILES)

deb: setup
	scripts/deb "$(CARGO_TARGET_DIR)/debian"

check-macos: setup
	scripts/check-macos

check-installs: setup
	@scripts/setup lintian
	scripts/check-installs

bench: setup
	@scripts/setup tmux 2048
	cargo bench --locked --bench peers

fuzz: setup
	fuzz/run

screenshots: $(RELEASE)
	python3 scripts/screenshots.py "$(RELEASE)" docs/images
