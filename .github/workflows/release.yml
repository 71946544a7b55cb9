# A tag such as v0.1.0 makes a draft release with both commands for each system.
# Started by hand, it leaves the same archives as artifacts.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # A Linux binary needs the glibc of its builder or a later one, so the builders are old.
        os: [ubuntu-22.04, ubuntu-22.04-arm, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5

      - name: Build
        run: |
          rustup default stable
          rustup update stable --no-self-update
          cargo install --path apps/ck-render --locked --no-track --root stage
          cargo install --path apps/ck-viewer --locked --no-track --root stage

      - name: Check the version and the pixels
        run: |
          version=$(stage/bin/ck-render --version)
          [[ $GITHUB_REF_TYPE != tag || $GITHUB_REF_NAME == "v${version#* }" ]] || exit 1
          stage/bin/ck-viewer --version
          stage/bin/ck-render --demo robots --size 1280x640 -o robots.png
          stage/bin/ck-render diff docs/images/robots.png robots.png

      - name: Pack
        run: |
          version=$(stage/bin/ck-render --version)
          name=ck-${version#* }-$(rustc --print host-tuple)
          mv stage/bin "$name"
          cp -R README.md CHANGELOG.md LICENSE-APACHE LICENSE-MIT docs "$name"
          .ci/notices > "$name/THIRD-PARTY.txt"
          mkdir archives
          if [[ $RUNNER_OS == Windows ]]; then
            7z a "archives/$name.zip" "$name"
          else
            tar -czf "archives/$name.tar.gz" "$name"
          fi

      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: archives
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true

      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum ck-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --notes 'See CHANGELOG.md.' ck-* SHA256SUMS
