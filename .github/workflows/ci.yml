name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    strategy:
      matrix:
        python: ["3.11", "3.13"]
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: .ci/run

  macos:
    runs-on: macos-15
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: bin/judge run marble-escape
      - run: bin/judge check --time-scale 2 testdata/problems/*
      - run: bin/test tests/sandbox/test_limits.py tests/grading/test_dialogue.py -k psutil

  grade:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    env:
      BASE: ${{ github.event.pull_request.base.sha }}
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
          persist-credentials: false
      - name: Take the judge and the problems from the base branch, and only solutions from the pull request
        run: |
          git worktree add --detach "$RUNNER_TEMP/base" "$BASE"
          rm -rf problems
          git checkout "$BASE" -- problems
      - name: Grade
        run: '"$RUNNER_TEMP/base/bin/judge" check --changed "$BASE" --allow-empty --require-sandbox'
