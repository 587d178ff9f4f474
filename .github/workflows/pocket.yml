# Publishes the pocket app on this repository's GitHub Pages. docs/pocket.md says how to switch it on.
name: Pocket app

on:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: ./run pocket "$RUNNER_TEMP/pocket"
      - uses: actions/upload-pages-artifact@v3
        with:
          path: ${{ runner.temp }}/pocket

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v4
