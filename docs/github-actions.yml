# Checks suite.toml in four shards, in the image of reflectlab's Dockerfile. Copy it to .github/workflows, and set these
# variables in the repository:
#   REFLECTLAB_SOURCE   The Git address of reflectlab, with #TAG to pin a version.
#   REFLECTLAB_RUNNER   Optional: the label of runners that have an NVIDIA GPU and its container toolkit.
name: Render check
on: pull_request
permissions:
  contents: read
  packages: read
jobs:
  image:
    runs-on: ubuntu-latest
    permissions:
      packages: write
    outputs:
      name: ${{ steps.image.outputs.name }}@${{ steps.build.outputs.digest }}
    steps:
      - id: image
        run: echo "name=ghcr.io/${GITHUB_REPOSITORY,,}/reflectlab" >>"$GITHUB_OUTPUT"
      - uses: docker/setup-buildx-action@v4
      - uses: docker/login-action@v4
        with:
          registry: ghcr.io
          username: ${{ github.actor }}
          password: ${{ github.token }}
      - id: build
        uses: docker/build-push-action@v7
        with:
          context: ${{ vars.REFLECTLAB_SOURCE }}
          tags: ${{ steps.image.outputs.name }}
          push: true
          cache-from: type=registry,ref=${{ steps.image.outputs.name }}:cache
          cache-to: type=registry,ref=${{ steps.image.outputs.name }}:cache,mode=max
  check:
    needs: image
    runs-on: ${{ vars.REFLECTLAB_RUNNER || 'ubuntu-latest' }}
    container:
      image: ${{ needs.image.outputs.name }}
      options: --init ${{ vars.REFLECTLAB_RUNNER && '--gpus all' || '' }}
      credentials:
        username: ${{ github.actor }}
        password: ${{ github.token }}
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v6
      - run: >-
          reflectlab check suite.toml --shard ${{ matrix.shard }}/4 -o shard
          ${{ vars.REFLECTLAB_RUNNER && '--require-gpu' || '' }}
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: shard-${{ matrix.shard }}
          path: shard
  merge:
    needs: [image, check]
    if: ${{ !cancelled() && needs.image.result == 'success' }}
    runs-on: ubuntu-latest
    container:
      image: ${{ needs.image.outputs.name }}
      credentials:
        username: ${{ github.actor }}
        password: ${{ github.token }}
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: shard-*
      - run: reflectlab merge shard-* -o all
      - run: cat all/summary.md >>"$GITHUB_STEP_SUMMARY"
        if: ${{ !cancelled() }}
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: report
          path: all
