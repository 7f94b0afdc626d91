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
