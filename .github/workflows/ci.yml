name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    # Debian, because Ubuntu has Chromium only as a snap.
    container: rust:1.95-bookworm
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v7
        with:
          # Cargo cannot install from a shallow clone.
          fetch-depth: 0
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - name: Trust the checkout, which the runner's user owns
        run: git config --global --add safe.directory '*'
      - run: bash .ci/run
      - run: bash .ci/run arm64
      - uses: actions/upload-artifact@v7
        with:
          name: quinta-windows
          path: target/windows
