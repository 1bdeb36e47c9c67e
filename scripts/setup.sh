# shellcheck shell=bash
# Set-up that the other scripts source. It leaves the shell in the crate's root.
#
# Each need_* function does nothing if the machine already has the thing. Otherwise it installs
# it on Debian and Ubuntu, and says what to install elsewhere.

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

say() { printf '%s\n' "$*" >&2; }
has() { command -v "$1" >/dev/null; }
on_linux() { [[ $(uname -s) == Linux ]]; }
has_display() { ! on_linux || [[ -n ${DISPLAY:-}${WAYLAND_DISPLAY:-} ]]; }

# Systems with no linker cache cannot be asked, so they get the benefit of the doubt.
has_library() {
    local cache
    cache=$(PATH=$PATH:/sbin:/usr/sbin ldconfig -p 2>/dev/null) || return 0
    [[ $cache == *"$1 "* ]]
}

# install_packages WHAT PACKAGE...: WHAT describes the Debian packages to users of other systems.
install_packages() {
    local what=$1 apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
    shift
    if ! has apt-get; then
        say "Please install $what, then run this again. Debian's packages are: $*"
        exit 1
    elif ((EUID != 0)); then
        if ! has sudo; then
            say "Please install $what, then run this again. As root: apt-get install $*"
            exit 1
        fi
        apt=(sudo "${apt[@]}")
    fi
    say "Installing $what: $*"
    if [[ -z ${package_lists_updated:-} ]]; then
        # One broken third-party source fails the update, yet the install may still work.
        "${apt[@]}" update >&2 || true
        package_lists_updated=yes
    fi
    "${apt[@]}" install -y --no-install-recommends "$@" >&2
}

# need_program PROGRAM PACKAGE...
need_program() {
    has "$1" || install_packages "$@"
}

need_rust() {
    local wanted found
    wanted=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
    if on_linux && ! has cc; then
        install_packages "a C compiler, which Rust links with" gcc libc6-dev
    fi
    has cargo || PATH=${CARGO_HOME:-$HOME/.cargo}/bin:$PATH
    if ! has cargo; then
        # Distributions' own compilers are too old.
        need_program curl curl ca-certificates
        say "Installing Rust $wanted with rustup, in ${CARGO_HOME:-$HOME/.cargo}"
        curl --proto '=https' -fsS https://sh.rustup.rs |
            sh -s -- -y --no-modify-path --profile minimal --default-toolchain "$wanted" >&2
    fi
    found=$(rustc --version 2>/dev/null | cut -d' ' -f2) || found=0
    if ! printf '%s\n' "$wanted" "$found" | sort -CV; then
        if ! has rustup; then
            say "Rust $found is too old. Please install $wanted or later: https://rustup.rs"
            exit 1
        fi
        rustup toolchain install --profile minimal "$wanted" >&2
        export RUSTUP_TOOLCHAIN=$wanted
    fi
}

has_vulkan_driver() {
    local folder
    [[ -z ${VK_DRIVER_FILES:-}${VK_ICD_FILENAMES:-} ]] || return 0
    for folder in /usr/share /usr/local/share /etc "${XDG_DATA_HOME:-$HOME/.local/share}"; do
        if compgen -G "$folder/vulkan/icd.d/*.json" >/dev/null; then return 0; fi
    done
    return 1
}

# macOS and Windows always have an adapter. Mesa's drivers include one that needs no GPU.
need_adapter() {
    on_linux || return 0
    has_library libvulkan.so.1 || install_packages "the Vulkan loader" libvulkan1
    has_vulkan_driver || install_packages "Mesa's Vulkan drivers" mesa-vulkan-drivers
    # Where this is unset, as in containers, Mesa prints errors that mean nothing.
    export XDG_RUNTIME_DIR=${XDG_RUNTIME_DIR:-$PWD/target}
}

# winit opens these at run time, so the build does not notice that they are missing.
need_window_libraries() {
    on_linux || return 0
    local entry missing=() libraries=(libxkbcommon.so.0:libxkbcommon0)
    if [[ -n ${WAYLAND_DISPLAY:-} ]]; then
        libraries+=(libwayland-client.so.0:libwayland-client0)
    else
        libraries+=(libX11.so.6:libx11-6 libX11-xcb.so.1:libx11-xcb1 libXcursor.so.1:libxcursor1
            libXi.so.6:libxi6 libxkbcommon-x11.so.0:libxkbcommon-x11-0)
    fi
    for entry in "${libraries[@]}"; do
        has_library "${entry%:*}" || missing+=("${entry#*:}")
    done
    ((${#missing[@]} == 0)) || install_packages "the libraries that open a window" "${missing[@]}"
}
