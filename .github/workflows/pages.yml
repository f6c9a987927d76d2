# Publishes dist/, so that authors have a page and a script to link to.
# In the repository's settings, set the source of Pages to "GitHub Actions".
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency: pages

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v7
        with:
          node-version: 26
      - run: rustup toolchain install 1.100 --profile minimal --target wasm32-unknown-unknown
      - run: rustup default 1.100
      - name: Cache wasm-pack and wasm-bindgen
        uses: actions/cache@v6
        with:
          path: ~/.cache/kernel-trick
          key: tools-${{ runner.os }}-${{ hashFiles('scripts/setup.mjs', 'Cargo.lock') }}
      - run: npm run build
      - uses: actions/upload-pages-artifact@v5
        with:
          path: dist

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
