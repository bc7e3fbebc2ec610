name: Test and publish

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: constraints.txt
      - name: Install the build of PyTorch that has no CUDA
        run: |
          python -m venv .venv
          pipx run uv pip install --python .venv --torch-backend cpu --constraint constraints.txt torch
      - run: .ci/run
        env:
          # There is no mirror here, so the check of accuracy fetches its corpora with git.
          PYTEST_ADDOPTS: --download-corpora
      - run: make test-slowest
      - run: .venv/bin/discrel build --out site --repository "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site/html

  deploy:
    if: github.event_name == 'push'
    needs: test
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
