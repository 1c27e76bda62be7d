# Builds and tries the portable Oddsmith on each system. A tag such as v0.2.0 also drafts a release with the zips.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # A build runs on no older a system than made it, so these are not the newest.
        system: [windows-2022, macos-15, macos-15-intel, ubuntu-22.04]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Build
        run: python run.py portable
      - name: Add the loopback address that stands for the network
        if: runner.os == 'macOS'
        run: sudo ifconfig lo0 alias 127.0.0.2
      - name: Use it as a teacher would
        run: .venv/${{ runner.os == 'Windows' && 'Scripts' || 'bin' }}/python -m tests.portable.check
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: dist/*.zip
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: >-
          gh release create "$GITHUB_REF_NAME" ./*.zip --draft --verify-tag --title "Oddsmith $GITHUB_REF_NAME"
          --notes "Unzip the one for your computer, and double-click Oddsmith. The read-me inside has the rest."
