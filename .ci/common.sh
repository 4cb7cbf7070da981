# What the stages share. Sourcing it moves to the root of the checkout.
# shellcheck shell=bash disable=SC2034

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

target_dir=$(realpath -m "${CARGO_TARGET_DIR:-target}")
# A fresh clone gains nothing from it.
[[ -z ${CI:-} ]] || export CARGO_INCREMENTAL=0

# CI_ALGORITHMS=keccak,echo builds only SHA-2 and those features of `hashlanes`.
# `library` selects the library alone, and `workspace` what a plain `cargo test` does.
algorithms=${CI_ALGORITHMS-constructions,candidates}
library=(--package hashlanes --no-default-features --features "std,$algorithms")
workspace=()
if [[ -v CI_ALGORITHMS ]]; then
    features=std${algorithms:+,$algorithms}
    workspace=(--no-default-features --features "hashlanes/${features//,/,hashlanes/}")
fi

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
    # It fails if any one source is down, and the packages may come from another.
    retry "${apt[@]}" update || true
    retry "${apt[@]}" install -y --no-install-recommends "${missing[@]}"
}

# conda_install FOLDER PACKAGE...
conda_install() {
    command -v micromamba >/dev/null || fail "install micromamba; it fetches ${*:2}"
    retry micromamba create --quiet --yes --channel conda-forge --prefix "$@"
}

# Switches to the minimum Rust version, with the standard libraries for Arm and wasm.
use_minimum_rust() {
    local version arm=aarch64-unknown-linux-gnu wasm=wasm32-unknown-unknown
    version=$(sed -n 's/^rust-version = "\(.*\)"$/\1.0/p' Cargo.toml)
    if rustup toolchain install "$version" --no-self-update --profile minimal \
        --component clippy --target "$arm,$wasm"; then
        export RUSTUP_TOOLCHAIN=$version
    else
        echo "rustup cannot install Rust $version; trying conda-forge"
        local prefix=$target_dir/rust-$version
        [[ -x $prefix/bin/cargo && -d $prefix/lib/rustlib/$arm && -d $prefix/lib/rustlib/$wasm ]] ||
            conda_install "$prefix" "rust=$version" "rust-std-$arm=$version" "rust-std-$wasm=$version"
        export PATH=$prefix/bin:$PATH
    fi
    [[ $(rustc --version) == "rustc $version "* ]] || fail "Rust $version is not the one in use"
    export CARGO_TARGET_DIR=$target_dir/minimum-rust
}

# One optimised build serves two stages: it holds the command and the constant-time test.
release=(--release "${workspace[@]}" --test constant_time)
