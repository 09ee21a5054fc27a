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
    timeout-minutes: 20
    strategy:
      matrix:
        node: [20, 22, 24]
    container:
      # Debian, whose packages the script installs. The init process reaps what the crash tests leave.
      image: node:${{ matrix.node }}-bookworm
      options: --init --shm-size 1g
    steps:
      - uses: actions/checkout@v4
      - run: bash .ci/run
