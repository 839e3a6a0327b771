name: CI

on:
  pull_request:
  # The release workflow calls it for each push to main.
  workflow_call:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    # SwiftShader and Chromium come from Debian's packages, so the job runs on Debian.
    container: node:20-bookworm
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      # For lavapipe, which comes from conda-forge.
      - uses: mamba-org/setup-micromamba@v2
      - run: bash .ci/run
