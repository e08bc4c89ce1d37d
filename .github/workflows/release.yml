name: Attach the site and the wheel to a release

on:
  push:
    tags: ["v*"]

permissions:
  contents: write

jobs:
  release:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - run: make site
      - run: python -m pip wheel --no-deps --wheel-dir dist .
      - name: Attach them, making the release if there is none
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --notes-file CHANGELOG.md
          gh release upload --clobber "$GITHUB_REF_NAME" build/pokergrid-site.zip dist/*.whl
