name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  local:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: constraints.txt
      - run: sudo apt-get update -qq && sudo apt-get install -y -qq openssh-server postgresql
      - run: make lint test test-install

  agents:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: constraints.txt
      - uses: actions/setup-node@v4
        with:
          node-version: "20"
      - run: sudo apt-get update -qq && sudo apt-get install -y -qq tmux
      - run: make install agents
      # The tests make network and mount namespaces, which Ubuntu 24.04 allows only to root.
      - run: sudo env "PATH=$PATH" "HOME=$HOME" make test-agents

  cluster:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0  # the upgrade test builds the last release
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: constraints.txt
      # tests/lab/tools.sh installs kubectl, Helm, Vault and actionlint with it.
      - uses: mamba-org/setup-micromamba@v2
      # From 0.32, kind's own network plugin enforces NetworkPolicy on pod-to-node traffic too.
      - uses: helm/kind-action@v1
        with:
          version: v0.32.0
          install_only: true
      - run: sudo apt-get update -qq && sudo apt-get install -y -qq openssh-server postgresql rsync tmux
      - run: make test-cluster
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: cluster-logs
          include-hidden-files: true
          path: |
            .lab/logs
            .lab/last-logs
