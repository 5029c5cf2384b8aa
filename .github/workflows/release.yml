# A tag such as v0.1.0 publishes the archives. Run by hand, it only builds them.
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
  site:
    runs-on: ubuntu-latest
    container: rust:1.95-bookworm
    steps:
      - uses: actions/checkout@v4
      - run: cargo pack --site-only
      - uses: actions/upload-artifact@v4
        with:
          name: site
          path: target/antics-*-site.tar.gz
          if-no-files-found: error

  game:
    needs: site
    strategy:
      fail-fast: false
      matrix:
        include:
          # Debian 12, so that the binaries need no newer C library than it has.
          - { runner: ubuntu-latest, container: "rust:1.95-bookworm" }
          - { runner: windows-latest }
          - { runner: macos-latest }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: site
      - run: cargo pack --site antics-*-site.tar.gz
      # A build that simulates differently could play with nobody.
      - run: target/release/antics replay verify tests/fixtures/golden-rules2-cup.replay
      - uses: actions/upload-artifact@v4
        with:
          name: game-${{ matrix.runner }}
          path: |
            target/antics-*.tar.gz
            target/antics-*.zip
          if-no-files-found: error

  publish:
    needs: game
    if: github.ref_type == 'tag'
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - uses: softprops/action-gh-release@v2
        with:
          files: antics-*
          fail_on_unmatched_files: true
