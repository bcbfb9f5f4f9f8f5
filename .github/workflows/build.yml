# Tests on the three desktop systems, and builds the program and the Unity package for them.
# It has been checked with actionlint, but has never run.
name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-22.04, platform: linux-x86_64, program: droveway, library: libdroveway_c.so }
          - { os: windows-latest, platform: windows-x86_64, program: droveway.exe, library: droveway_c.dll }
          - { os: macos-latest, platform: macos-aarch64, program: droveway, library: libdroveway_c.dylib }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal
      - run: cargo +1.95 test --locked --workspace
      - run: cargo +1.95 build --locked --release --package droveway-cli --package droveway-c
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.platform }}
          if-no-files-found: error
          path: |
            target/release/${{ matrix.program }}
            target/release/${{ matrix.library }}

  unity:
    needs: test
    # The library that is built here runs wherever the C library is as new as this system's.
    runs-on: ubuntu-22.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          path: built
      - run: rustup toolchain install 1.95 --profile minimal
      - run: >
          cargo +1.95 xtask unity
          --with windows-x86_64=built/windows-x86_64/droveway_c.dll
          --with macos-aarch64=built/macos-aarch64/libdroveway_c.dylib
      - uses: actions/upload-artifact@v4
        with:
          name: unity
          if-no-files-found: error
          path: target/com.droveway.navigation-*.tgz

  packages:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.94 1.95 --profile minimal
      - run: cargo +1.94 check --locked --package droveway
      - run: >
          cargo +1.95 package --locked --workspace
          --exclude droveway-playground --exclude engines --exclude fingerprints --exclude random-calls --exclude xtask
