name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

env:
  # No run edits a file and builds again, so this would only make the caches larger.
  CARGO_INCREMENTAL: 0

defaults:
  run:
    shell: bash

jobs:
  check:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: ./.github/actions/cache
        with:
          name: check
      - run: .ci/run
      - run: .ci/run apart

  verify:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        # For more shards, lengthen this list and raise SHARDS to match.
        shard: [1, 2, 3]
    env:
      SHARD: ${{ matrix.shard }}
      SHARDS: 3
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      # A pull request is checked out as a merge, whose first parent is the base branch.
      - uses: actions/checkout@v7
        with:
          fetch-depth: 2
          persist-credentials: false
      - uses: ./.github/actions/cache
        with:
          name: verify-${{ matrix.shard }}
      - name: Verify every problem of this shard
        if: github.event_name != 'pull_request'
        run: cargo xtask verify --quiet --shard "$SHARD/$SHARDS"
      - name: Verify the changed problems of this shard
        if: github.event_name == 'pull_request'
        run: cargo xtask verify --quiet --shard "$SHARD/$SHARDS" --changed HEAD^1
      # `verify` puts the command that applies these in the step summary.
      - name: Upload pending snapshots
        if: failure()
        uses: actions/upload-artifact@v7
        with:
          name: snapshots-${{ runner.os }}-${{ matrix.shard }}
          # Paths in the artifact start at the first wildcard, so they are relative to testdata/.
          path: testdata/**/*.snap.new
          if-no-files-found: ignore

  oldest-rust:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - name: Check with the rust-version in Cargo.toml
        run: |
          version=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
          rustup toolchain install "$version" --profile minimal
          cargo "+$version" check --locked --workspace --all-targets
      - name: Build and run the bundles with the oldest judge's Rust
        run: |
          rustup toolchain install 1.75 --profile minimal
          JUDGE_RUSTC=$(rustup which --toolchain 1.75 rustc) \
            cargo test --locked -p xtask --bin xtask every_problem_bundles

  semver:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
          persist-credentials: false
      - run: cargo install --locked cargo-semver-checks@0.51.0
      # The tool cannot follow a re-export into another crate, and reports the type as missing.
      # boardcover's test `released` checks those types instead.
      - name: Let boardcover re-export its types
        run: |
          cat >> crates/boardcover/Cargo.toml << 'END'
          [package.metadata.cargo-semver-checks.lints]
          enum_missing = "warn"
          struct_missing = "warn"
          END
      - name: Compare the released libraries with release 0.1.0
        run: |
          for features in --default-features --only-explicit-features; do
            cargo semver-checks --baseline-rev 2c06368 --release-type minor "$features" \
              -p grid-core -p boardcover -p tetromino -p boardcover2 -p shower-floor
          done

  review:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 2
          persist-credentials: false
      - uses: ./.github/actions/cache
        with:
          name: review
      - name: Summarise changed snapshots and answers
        run: cargo xtask review --base HEAD^1 >> "$GITHUB_STEP_SUMMARY"
