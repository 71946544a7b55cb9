# shellcheck shell=bash disable=SC2154 # $cache and $target are .ci/full's.
# The steps of .ci/full that take ck as a newcomer does. They see the last commit, not the working tree.

home=$cache/newcomer

# Enters an empty folder with a clone named `ck`. There is no display, no folder of models and no CI.
# Steps share their builds, which are for one SIMD level, and unoptimized in place of release.
arrive() {
  if [[ $(git -C "$home/ck" rev-parse HEAD 2>/dev/null) == "$(git rev-parse HEAD)" ]]; then
    git -C "$home/ck" clean -qdfx
    find "$home" -mindepth 1 -maxdepth 1 ! -name ck -exec rm -rf {} +
  else
    rm -rf "$home"
    git clone -q . "$home/ck"
  fi
  unset CI INSTA_UPDATE DISPLAY WAYLAND_DISPLAY CK_MODELS CK_PYTHON
  export CARGO_TARGET_DIR=$target/newcomer CK_ONLY_SIMD=sse2 CARGO_PROFILE_RELEASE_OPT_LEVEL=0
  export CARGO_INSTALL_ROOT=$home/installed PATH=$home/installed/bin:$PATH
  cd "$home" || return
}

# The README's two commands.
step_clone() (
  arrive
  cd ck || return
  # Only other people's crates are reused from this copy: cargo builds ck's own again.
  if [[ -d $target/debug && ! -d $CARGO_TARGET_DIR/debug ]]; then
    mkdir -p "$CARGO_TARGET_DIR"
    cp -a --reflink=auto "$target/debug" "$CARGO_TARGET_DIR"
    cargo clean --workspace
  fi
  cargo run --release -p ck-render -- --demo robots -o robots.png
  [[ -s robots.png ]]
  cargo test --workspace
)

# Both commands, from the clone's folders, from its URL and from its packages.
step_install() (
  need_window_tools
  arrive
  cd ck || return
  # First, since cargo would take a build of the folders for one of the URL.
  cargo install --git "file://$PWD" ck-render ck-viewer --locked
  use_installed

  cargo install --path apps/ck-render --locked
  cargo install --path apps/ck-viewer --locked
  use_installed

  # Building the commands from these packages verifies every one of them.
  rm -rf "$CARGO_TARGET_DIR/package"
  cargo package --workspace --no-verify --locked
  unpack "$home/packages" "$CARGO_TARGET_DIR"/package/*.crate
  for app in "$home"/packages/ck-{render,viewer}-*; do
    cd "$app" || return
    # Points the lock file at the unpacked packages, and keeps every other version.
    cargo metadata --quiet --format-version 1 >/dev/null
    cargo install --path . --locked
  done
  cd "$home" || return
  rm -r packages
  use_installed
)

# Unpacks packages into the folder $1, where they then take the place of the registry's.
unpack() {
  local package name
  mkdir -p "$1/.cargo"
  echo '[patch.crates-io]' >"$1/.cargo/config.toml"
  for package in "${@:2}"; do
    tar --extract --touch --file "$package" --directory "$1"
    name=$(basename "$package" .crate)
    echo "${name%%-[0-9]*} = { path = '$name' }" >>"$1/.cargo/config.toml"
  done
}

# Draws every demo and opens the window, away from the source. Then removes the commands.
use_installed() (
  local bin=$CARGO_INSTALL_ROOT/bin picture
  cd "$(mktemp -d -p "$home")" || return
  for picture in "$home"/ck/docs/images/*.png; do
    "$bin/ck-render" --demo "$(basename "$picture" .png)" --size 160x120 --strict
  done
  SCREENSHOT=robots-1.png "$home/ck/.ci/window" "$bin/ck-viewer" --size 640x400
  rm -r "$CARGO_INSTALL_ROOT"
)

# A project beside the clone: the steps of docs/snapshots.md, and depending on the libraries.
step_project() (
  # Stands for: cargo install cargo-insta --locked
  need_insta
  arrive
  cargo install --path ck/apps/ck-render --locked
  cargo new --lib pictures
  # Stands for: cd pictures
  cd pictures || return
  cargo add --dev ck-snapshot --path ../ck/crates/ck-snapshot
  printf '*.snap.new\n*.snap.new.*\nreview.html\n' >> .gitignore
  mkdir tests
  awk '/^```/ { inside = /rust/; count += inside; next } inside { print > ("tests/sample" count ".rs") }' \
    ../ck/docs/snapshots.md

  # Stands for: cargo insta test
  fails cargo insta test
  fails ck-render review -o review.html
  [[ -s review.html ]]
  cargo insta accept
  cargo test
  sed -i s/128/129/ tests/sample1.rs
  fails cargo test
  sed -i s/129/128/ tests/sample1.rs
  cargo insta test --unreferenced=delete
  ck-render review

  cargo add ck-scene --path ../ck/crates/ck-scene
  cargo add ck-viewer --path ../ck/apps/ck-viewer --no-default-features
)

fails() {
  if "$@"; then
    echo "this should have failed: $*" >&2
    false
  fi
}
