#!/usr/bin/env bash
# Sourced by the other scripts: the Debian packages that each job needs, and the build.
# Everything here talks on standard error, so that a command's own output stays clean.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# On Debian 13, libxlsxwriter-dev needs libminizip-dev but does not depend on it.
export build_packages="gcc g++ libc6-dev meson ninja-build pkg-config libarchive-dev libexpat1-dev
    libgmp-dev libhwloc-dev libjansson-dev libminizip-dev libpcre2-dev libseccomp-dev
    libsqlite3-dev libutf8proc-dev libxlsxwriter-dev libxxhash-dev libyaml-dev zlib1g-dev gettext"
export test_packages="libcmocka-dev python3 python3-jsonschema python3-openpyxl python3-yaml
    bash-completion groff-base zsh"
export language_packages="fp-compiler pypy3 default-jdk-headless"
export mpi_packages="libopenmpi-dev openmpi-bin"

# Installs those of the named packages that are missing.
need_packages() {
    local package missing=() as_root=()
    if ! command -v apt-get >/dev/null; then
        echo "No apt-get here, so make sure that you have the like of: $*" | xargs >&2
        return
    fi
    for package in $(xargs <<<"$*"); do
        if ! dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed'; then
            missing+=("$package")
        fi
    done
    if ((${#missing[@]} == 0)); then return; fi
    echo "Installing missing packages: ${missing[*]}" >&2
    if ((EUID != 0)); then as_root=(sudo); fi
    "${as_root[@]}" apt-get update -qq >&2 || true
    if ! "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2; then
        echo "Could not install them. As root, run: apt-get install ${missing[*]}" >&2
        return 3
    fi
}

# Runs a command, and shows its output only if it fails.
quietly() {
    local output
    if ! output=$("$@" 2>&1); then
        echo "$output" >&2
        return 3
    fi
}

# Configures the build folder $1 with the meson options that follow.
configure() {
    local folder=$1 again=()
    shift
    if [[ -f $folder/build.ninja ]]; then again=(--reconfigure); fi
    quietly meson setup "${again[@]}" "$folder" "$root" "$@"
}

# Builds only the named targets, optimised, in the folder build.
build_targets() {
    if [[ ! -f $root/build/build.ninja ]]; then
        echo "Building setjudge in $root/build" >&2
        configure "$root/build"
    fi
    quietly ninja -C "$root/build" "$@"
}
