name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  CARGO_INCREMENTAL: 0

jobs:
  lint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - run: cargo fmt --check
      - run: cargo clippy --workspace --all-targets --locked -- -D warnings
      - run: cargo doc --workspace --no-deps
        env:
          RUSTDOCFLAGS: -D warnings
      - run: npm ci --prefix crates/ck-snapshot && npm run check --prefix crates/ck-snapshot

  # Every system is held to the same stored images, with no tolerance.
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - name: Keep line endings as they are committed
        run: git config --global core.autocrlf false

      - uses: actions/checkout@v5

      - name: Test
        id: test
        run: cargo test --workspace --locked --no-fail-fast

      - name: Make the review page
        if: failure() && steps.test.outcome == 'failure'
        # Status 1 means that there are images to review, and the job has failed already.
        run: cargo run -p ck-render -- review -o review.html >> "$GITHUB_STEP_SUMMARY" || test -f review.html

      - name: Upload the page and the pending snapshots
        if: failure() && steps.test.outcome == 'failure'
        uses: actions/upload-artifact@v4
        with:
          name: snapshot-review-${{ matrix.os }}
          path: |
            review.html
            **/*.snap.new
            **/*.snap.new.png
