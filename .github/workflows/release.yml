# On a tag such as v0.1.0, publishes a release with the programs for each system and Gomocup's ZIP.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: write

env:
  GH_TOKEN: ${{ github.token }}
  GH_REPO: ${{ github.repository }}
  RUSTUP_TOOLCHAIN: "1.95"

defaults:
  run:
    shell: bash

jobs:
  draft:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - name: The tag must name the crate's version
        run: grep -Fx "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - run: gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes

  programs:
    needs: draft
    strategy:
      matrix:
        include:
          # The oldest Ubuntu, since a program needs a C library at least as new as its builder's.
          - { runner: ubuntu-22.04, system: linux-x64 }
          - { runner: ubuntu-22.04-arm, system: linux-arm64 }
          - { runner: macos-latest, system: macos-arm64 }
          - { runner: macos-15-intel, system: macos-x64 }
          - { runner: windows-latest, system: windows-x64, rustflags: -Ctarget-feature=+crt-static }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: scripts/package-programs "$SYSTEM" dist
        env:
          SYSTEM: ${{ matrix.system }}
          RUSTFLAGS: ${{ matrix.rustflags }}
      - run: gh release upload "$GITHUB_REF_NAME" dist/quinta-* --clobber

  gomocup:
    needs: draft
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - run: sudo apt-get update && sudo apt-get install --yes gcc-mingw-w64-x86-64-win32 zip
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target x86_64-pc-windows-gnu
      - run: scripts/package-windows dist
      - run: gh release upload "$GITHUB_REF_NAME" "dist/quinta.zip#For Piskvork and Gomocup" --clobber

  publish:
    needs: [programs, gomocup]
    runs-on: ubuntu-latest
    steps:
      - run: gh release edit "$GITHUB_REF_NAME" --draft=false
