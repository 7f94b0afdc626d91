name: Build cache
description: Keeps downloaded and compiled dependencies from one run to the next
inputs:
  name:
    description: Tells apart the jobs that build different things
    required: true
runs:
  using: composite
  steps:
    - id: rust
      shell: bash
      run: echo "version=$(rustc --version | cut -d ' ' -f 2)" >> "$GITHUB_OUTPUT"
    - uses: actions/cache@v6
      with:
        path: |
          ~/.cargo/registry/index
          ~/.cargo/registry/cache
          target/debug
          target/verify
        key: ${{ inputs.name }}-${{ runner.os }}-${{ steps.rust.outputs.version }}-${{ hashFiles('Cargo.lock', 'Cargo.toml') }}
        restore-keys: ${{ inputs.name }}-${{ runner.os }}-${{ steps.rust.outputs.version }}-
