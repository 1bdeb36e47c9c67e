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

# The OpenGL driver that needs no GPU and no display.
need_egl() {
    on_linux || return 0
    has_library libEGL_mesa.so.0 && has_library libEGL.so.1 ||
        install_packages "Mesa's OpenGL drivers" libegl1 libegl-mesa0 libgl1-mesa-dri
}

# Programs that no package manager has in the right version.
tools=${XDG_CACHE_HOME:-$HOME/.cache}/tilestage

need_wasm_target() {
    local target=wasm32-unknown-unknown version=1.96.0
    local folder=$tools/rust-$version
    [[ ! -d $(rustc --print target-libdir --target $target) ]] || return 0
    if [[ ! -d $folder/lib/rustlib/$target ]]; then
        if has rustup && rustup target add $target >&2; then return 0; fi
        if ! has micromamba; then
            say "Please install Rust's $target target, then run this again."
            exit 1
        fi
        # A target's library works only with the very compiler that built it.
        say "Installing Rust $version for $target from conda-forge, in $folder"
        micromamba create -q -y -p "$folder" -c conda-forge \
            "rust=$version" "rust-std-$target=$version" >&2
    fi
    PATH=$folder/bin:$PATH
}

# The program must be the same version as the crate.
need_wasm_bindgen() {
    local version
    version=$(sed -n '/^name = "wasm-bindgen"$/{n;s/.*"\(.*\)"/\1/p;}' Cargo.lock)
    PATH=$tools/wasm-bindgen-$version/bin:$PATH
    [[ $(wasm-bindgen --version 2>/dev/null) != "wasm-bindgen $version" ]] || return 0
    say "Installing wasm-bindgen $version, in $tools"
    # Optimising it would take minutes, and save seconds.
    cargo install --quiet --debug --locked wasm-bindgen-cli --version "$version" \
        --bin wasm-bindgen --root "$tools/wasm-bindgen-$version"
}

need_web_build() {
    need_rust
    need_wasm_target
    need_wasm_bindgen
    need_program node nodejs
    if (($(node -p 'parseInt(process.versions.node)') < 20)); then
        say "Node.js $(node --version) is too old. Please install 20 or later."
        exit 1
    fi
}

need_browser() {
    [[ -n ${CHROMIUM:-} ]] || need_program chromium chromium
    need_program npm npm
    npm ls --prefix web >/dev/null 2>&1 ||
        npm install --prefix web --no-package-lock --no-audit --no-fund >&2
}
