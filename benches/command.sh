#!/usr/bin/env bash
# Times the whole command against its rivals. The figures are in docs/performance/command.md.
#
#   cargo build --release && benches/command.sh [WORK]...
#
# WORK       tree cold md5 blake3 two-algorithms one-thread threads calls first-lines many one two
#            large large-cold pipe guess audit diff update sparse share start scale (default: all)
# HASHLANES  the binary (default: target/release/hashlanes)
# TREE       a real directory of at least 10,000 files, which is copied (default: the Rust toolchain)
# DATA       where to keep the copy and the generated files between runs (default: a temporary one)
# RUNS       runs of each command (default: 10)
#
# It needs hyperfine, rhash, openssl, xxhsum, b3sum, vmtouch, perf, strace and GNU time.
set -euo pipefail

project=$(realpath "$(dirname "$0")/..")
hashlanes=$(realpath "${HASHLANES:-$project/target/release/hashlanes}")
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

# compare_cold PATH COMMAND...: vmtouch evicts with posix_fadvise(DONTNEED).
compare_cold() {
    hyperfine --shell=none --runs "${RUNS:-10}" --prepare "vmtouch -qe $1" "${@:2}"
}

# A copy, because evicting the original would slow whoever else uses it.
copy_tree() {
    [[ -d tree ]] && return
    cp -R "$tree" tree
    sync -f tree
    ./hashlanes sum -r tree -o tree.sha256
    find tree -type f -print0 >tree.names
}

each="xargs -0 -a tree.names"
[[ $# -gt 0 ]] || set -- tree cold md5 blake3 two-algorithms one-thread threads calls first-lines \
    many one two large large-cold pipe guess audit diff update sparse share start scale
for work in "$@"; do
    echo "== $work"
    case $work in
    tree)
        copy_tree
        compare "./hashlanes sum -r tree" "./hashlanes check tree.sha256" "rhash --sha256 -r tree" \
            "$each -P2 -n2000 openssl dgst -sha256" "$each -P2 -n2000 xxhsum -H2"
        ;;
    cold)
        copy_tree
        compare_cold tree "./hashlanes sum -r tree" "./hashlanes check tree.sha256" \
            "rhash --sha256 -r tree" "$each -P16 -n500 openssl dgst -sha256" \
            "./hashlanes sum -r tree --io-depth "{16,256} "./hashlanes sum -r tree --threads "{4,32}
        ;;
    md5)
        copy_tree
        compare "./hashlanes sum -a md5 -r tree" "rhash --md5 -r tree"
        ;;
    blake3)
        copy_tree
        compare "./hashlanes sum -a blake3 -r tree" "$each -P2 -n2000 b3sum"
        ;;
    two-algorithms)
        copy_tree
        compare "./hashlanes sum -r tree -a "{"sha256,sha512",sha256,sha512}
        ;;
    one-thread)
        copy_tree
        compare "./hashlanes sum --threads 1 -r tree" "rhash --sha256 -r tree"
        ;;
    threads)
        # Each thread's share of the CPU time. What one thread must do alone limits the cores of use.
        copy_tree
        for arguments in "sum -r tree" "check tree.sha256"; do
            # shellcheck disable=SC2086 # several words, on purpose
            perf record --quiet --output threads.perf ./hashlanes $arguments >/dev/null
            perf report --quiet --input threads.perf --stdio --sort pid
        done
        ;;
    calls)
        copy_tree
        wc -l tree.sha256
        strace --follow-forks --summary-only ./hashlanes sum -r tree >/dev/null
        ;;
    first-lines)
        mkdir -p first
        for name in first/a{10..89}; do echo "$name" >"$name"; done
        truncate -s 1G first/b{10..29}
        # The command ends at its next write, so the time is taken where the lines arrive.
        { ./hashlanes sum -r first || true; } | command time -f "80 lines in %e s" head -n 80 >/dev/null
        ;;
    large)
        random_files one 1 1024
        compare "./hashlanes sum one/0 -a "{s3-etag,s3-sha256,dropbox,fsverity,kt128,blake3} \
            "./hashlanes sum one/0 -a mjh-lee-stam-x"{16,32,64} \
            "md5sum one/0" "openssl dgst -sha256 one/0" "b3sum one/0"
        ;;
    large-cold)
        random_files one 1 1024
        sync -f one
        compare_cold one "cat one/0" \
            "./hashlanes sum one/0 -a "{s3-etag,s3-sha256,dropbox,fsverity,kt128,mjh-lee-stam-x32}
        ;;
    pipe)
        random_files one 1 1024
        hyperfine --warmup 1 --runs "${RUNS:-10}" "cat one/0 | "{"./hashlanes sum -a "{blake3,s3-etag},b3sum,md5sum}
        ;;
    guess)
        # A digest with no label, and a wrong ETag, for which every part size is tried.
        [[ -f upload ]] || head -c 300000000 /dev/urandom >upload
        compare --ignore-failure "./hashlanes sum upload -a "{sha256,s3-etag} \
            "./hashlanes check upload --expect "{"$(sha256sum <upload | cut -c-64)","$(printf '%032d' 0)-5"}
        ;;
    audit)
        copy_tree
        compare "./hashlanes check --audit tree tree.sha256" "./hashlanes check tree.sha256"
        ;;
    diff)
        copy_tree
        [[ -d twin ]] || cp -R tree twin
        compare "./hashlanes diff tree twin" "diff -r -q tree twin"
        ;;
    update)
        for thousands in 100 1000; do
            empty_files "$thousands" "$thousands"
            update="./hashlanes sum --quiet -r $thousands --update $thousands.sha256"
            $update
            compare "$update" "find $thousands -printf %T@"
            # shellcheck disable=SC2086 # several words, on purpose
            command time -f "$thousands,000 unchanged files: %M KiB" $update
            wc -c "$thousands.sha256.journal"
        done
        ;;
    sparse)
        truncate -s 100G sparse
        for algorithm in s3-etag dropbox fsverity kt128; do
            command time -f "$algorithm: %e s, %M KiB" ./hashlanes sum -a "$algorithm" sparse
        done
        ;;
    share)
        (cd "$project" && cargo test -p hashlanes-files --lib slow_share_speed -- --ignored --nocapture)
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
