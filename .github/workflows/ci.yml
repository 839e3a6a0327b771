name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    # The software adapter comes from Debian's packages, so the job runs on Debian.
    container: node:20-bookworm
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - run: bash .ci/run
