# What the stages share. Sourcing it moves to the root of the checkout.
# shellcheck shell=bash disable=SC2034

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

target_dir=$(realpath -m "${CARGO_TARGET_DIR:-target}")
# A fresh clone gains nothing from it.
[[ -z ${CI:-} ]] || export CARGO_INCREMENTAL=0

# CI_ALGORITHMS=keccak,echo builds only SHA-2 and those features of `hashlanes`.
# `library` selects the library alone, and `workspace` what a plain `cargo test` does.
algorithms=${CI_ALGORITHMS-constructions,candidates,checksums,chunked,sha3}
library=(--package hashlanes --no-default-features --features "std,$algorithms")
workspace=()
if [[ -v CI_ALGORITHMS ]]; then
    features=std${algorithms:+,$algorithms}
    workspace=(--no-default-features --features "hashlanes/${features//,/,hashlanes/}")
fi

# The status of a stage that this machine cannot run. The stage says why.
not_run=77

fail() {
    echo "error: $*" >&2
    exit 1
}

# For commands that use the network.
retry() {
    "$@" || { sleep 5 && "$@"; } || { sleep 30 && "$@"; }
}

# Installs those of these Debian packages that are missing.
need_packages() {
    local package missing=() apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=120)
    for package; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || apt=(sudo "${apt[@]}")
    # Stages run side by side, and apt cannot.
    mkdir -p "$target_dir"
    apt=(flock "$target_dir/apt.lock" "${apt[@]}")
    # It fails if any one source is down, and the packages may come from another.
    retry "${apt[@]}" update || true
    retry "${apt[@]}" install -y --no-install-recommends "${missing[@]}"
}

# conda_install FOLDER PACKAGE...
conda_install() {
    command -v micromamba >/dev/null || fail "install micromamba; it fetches ${*:2}"
    retry micromamba create --quiet --yes --channel conda-forge --prefix "$@"
}

# Switches to the minimum Rust version, with the standard libraries of the other targets.
use_minimum_rust() {
    local version target conda=()
    local targets=(aarch64-unknown-linux-gnu wasm32-unknown-unknown x86_64-pc-windows-msvc x86_64-apple-darwin)
    version=$(sed -n 's/^rust-version = "\(.*\)"$/\1.0/p' Cargo.toml)
    if rustup toolchain install "$version" --no-self-update --profile minimal \
        --component clippy "${targets[@]/#/--target=}" --target=x86_64-unknown-none; then
        export RUSTUP_TOOLCHAIN=$version
    else
        echo "rustup cannot install Rust $version; trying conda-forge"
        local prefix=$target_dir/rust-$version
        for target in "${targets[@]}"; do conda+=("rust-std-$target=$version"); done
        # conda-forge has no library for bare metal, so that one is built from source.
        [[ -x $prefix/bin/cargo && -d $prefix/lib/rustlib/src ]] ||
            conda_install "$prefix" "rust=$version" "rust-src=$version" "${conda[@]}"
        export PATH=$prefix/bin:$PATH
    fi
    [[ $(rustc --version) == "rustc $version "* ]] || fail "Rust $version is not the one in use"
    export CARGO_TARGET_DIR=$target_dir/minimum-rust
}

# One optimised build serves three stages: `inlining`, `valgrind` and `slow-tests`.
release=(--release "${workspace[@]}")
build_release() {
    cargo build "${release[@]}" --bin hashlanes --test constant_time --test sha2 --test manual
}
