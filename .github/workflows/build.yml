# This workflow has been checked with actionlint, but has never run.
name: Test and package

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - if: runner.os == 'Linux'
        run: |
          sudo apt-get update -qq
          sudo apt-get install -qq --yes xvfb xdotool graphviz poppler-utils fonts-noto-cjk desktop-file-utils
          python packaging/bootstrap.py lint
      - if: runner.os == 'Windows'
        run: choco install nsis --yes --no-progress
      # Some tests run the stand-alone app, so it is built first.
      - run: python packaging/bootstrap.py package
      - run: python packaging/bootstrap.py test
      - uses: actions/upload-artifact@v6
        with:
          name: balance-lab-${{ runner.os }}
          path: |
            dist/*.deb
            dist/*.exe
            dist/*.zip
          if-no-files-found: error
