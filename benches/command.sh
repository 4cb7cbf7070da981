#!/usr/bin/env bash
# Times the whole command against rhash, openssl and sha256sum, with a warm cache.
#
#   cargo build --release && benches/command.sh [tree|one-thread|many|one|two|start|scale]...
#
# HASHLANES  the binary (default: target/release/hashlanes)
# TREE       a real directory of at least 10,000 files (default: the Rust toolchain's)
# DATA       where to keep the generated files between runs (default: 3 GiB in a temporary one)
# RUNS       runs of each command (default: 10)
set -euo pipefail

hashlanes=$(realpath "${HASHLANES:-$(dirname "$0")/../target/release/hashlanes}")
tree=$(realpath "${TREE:-$(rustc --print sysroot)}")
if [[ -z ${DATA:-} ]]; then
    DATA=$(mktemp -d)
    trap 'rm -rf "$DATA"' EXIT
fi
mkdir -p "$DATA"
cd "$DATA"
ln -sfn "$hashlanes" hashlanes

compare() {
    hyperfine --shell=none --warmup 1 --runs "${RUNS:-10}" "$@"
}

# random_files DIRECTORY COUNT MEBIBYTES
random_files() {
    [[ -d $1 ]] && return
    mkdir "$1"
    for ((i = 0; i < $2; i++)); do
        head -c "$3M" /dev/urandom >"$1/$i"
    done
}

# empty_files DIRECTORY THOUSANDS
empty_files() {
    [[ -d $1 ]] && return
    for ((i = 0; i < $2; i++)); do
        mkdir -p "$1/$i"
        (cd "$1/$i" && touch file-{000..999}.dat)
    done
}

printf -v quoted_tree %q "$tree"
[[ $# -gt 0 ]] || set -- tree one-thread many one two start scale
for work in "$@"; do
    echo "== $work"
    case $work in
    tree)
        ./hashlanes sum -r "$tree" -o tree.sha256
        find "$tree" -type f -print0 >tree.names
        compare "./hashlanes sum -r $quoted_tree" "./hashlanes check tree.sha256" \
            "rhash --sha256 -r $quoted_tree" "xargs -0 -a tree.names -P2 -n 2000 openssl dgst -sha256"
        ;;
    one-thread)
        compare "./hashlanes sum --threads 1 -r $quoted_tree" "rhash --sha256 -r $quoted_tree"
        ;;
    many)
        random_files many 64 16
        compare "./hashlanes sum -r many" "rhash --sha256 -r many"
        ;;
    one)
        random_files one 1 1024
        compare "./hashlanes sum one/0" "openssl dgst -sha256 one/0"
        ;;
    two)
        random_files two 2 512
        compare "./hashlanes sum two/0 two/1" "openssl dgst -sha256 two/0 two/1"
        ;;
    start)
        : >empty
        hyperfine --shell=none --warmup 100 --runs 1000 "./hashlanes sum empty" "sha256sum empty"
        ;;
    scale)
        for thousands in 100 1000; do
            empty_files "$thousands" "$thousands"
            for arguments in "sum -r -o ../list" "check --quiet ../list" "check --quiet --audit . ../list"; do
                # shellcheck disable=SC2086 # several words, on purpose
                (cd "$thousands" && command time -f "$thousands,000 files, $arguments: %U s user, %S s system, %M KiB" ../hashlanes $arguments)
            done
        done
        ;;
    *)
        echo "unknown work: $work" >&2
        exit 1
        ;;
    esac
done
