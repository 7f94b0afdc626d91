# Builds the archives and the wheels of a tag, as artifacts of the run. It publishes nothing.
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
        # A Linux program needs a C library as new as the one that it was built with.
        os: [ubuntu-22.04, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: cargo xtask dist
      - name: Build the wheel, and on Linux the sdist
        working-directory: crates/grid-python
        run: |
          pip install maturin pytest
          maturin build --locked --out ../../target/dist
          if [ "$RUNNER_OS" = Linux ]; then maturin sdist --out ../../target/dist; fi
      - name: Test the wheel
        run: |
          pip install target/dist/*.whl
          pytest crates/grid-python/tests
      - uses: actions/upload-artifact@v7
        with:
          name: gridwork-${{ runner.os }}
          path: target/dist
