name: Site

on:
  push:
    branches: [main]
  workflow_dispatch:

concurrency: site

permissions:
  contents: read
  pages: write
  id-token: write

jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v4
      - uses: pnpm/action-setup@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: pnpm install --frozen-lockfile
      # The manual, the API, the harness's page and the examples.
      - run: pnpm run reference
      - uses: actions/upload-pages-artifact@v3
        with:
          path: reference
      - id: deploy
        uses: actions/deploy-pages@v4
