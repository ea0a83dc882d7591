name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/test.yaml

  version:
    runs-on: ubuntu-24.04
    outputs:
      version: ${{ steps.names.outputs.version }}
      registry: ${{ steps.names.outputs.registry }}
    steps:
      - uses: actions/checkout@v5
      - name: Check that the tag, the package and the chart agree
        id: names
        run: |
          version=${GITHUB_REF_NAME#v}
          test "$(yq --input-format toml --output-format yaml .project.version pyproject.toml)" = "$version"
          test "$(yq .version charts/doublure/Chart.yaml)" = "$version"
          test "$(yq .appVersion charts/doublure/Chart.yaml)" = "$version"
          echo "version=$version" >> "$GITHUB_OUTPUT"
          echo "registry=ghcr.io/${GITHUB_REPOSITORY,,}" >> "$GITHUB_OUTPUT"

  images:
    needs: [test, version]
    runs-on: ubuntu-24.04
    permissions:
      contents: read
      packages: write
    strategy:
      matrix:
        # Not the agent's image: it holds Claude Code, which we may not redistribute. Each team builds that.
        image: [proxy, hook, gateway, detector, detector-cuda, operator]
    steps:
      - uses: actions/checkout@v5
      - uses: docker/setup-qemu-action@v3
      - uses: docker/setup-buildx-action@v3
      - uses: docker/login-action@v3
        with:
          registry: ghcr.io
          username: ${{ github.actor }}
          password: ${{ github.token }}
      - uses: docker/build-push-action@v6
        with:
          context: .
          file: images/Dockerfile
          platforms: ${{ matrix.image == 'detector-cuda' && 'linux/amd64' || 'linux/amd64,linux/arm64' }}
          target: ${{ matrix.image }}
          tags: ${{ needs.version.outputs.registry }}/${{ matrix.image }}:${{ needs.version.outputs.version }}
          labels: org.opencontainers.image.source=${{ github.server_url }}/${{ github.repository }}
          sbom: true
          push: true

  # Last, so that a published chart never names an image that is not there.
  chart:
    needs: [images, version]
    runs-on: ubuntu-24.04
    permissions:
      contents: read
      packages: write
    env:
      REGISTRY: ${{ needs.version.outputs.registry }}
    steps:
      - uses: actions/checkout@v5
      - uses: azure/setup-helm@v4
        with:
          version: v4.2.0
      - name: Publish the chart, pointed at the published images
        env:
          TOKEN: ${{ github.token }}
        run: |
          yq --inplace '.image.registry = strenv(REGISTRY)' charts/doublure/values.yaml
          helm package charts/doublure
          helm registry login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<< "$TOKEN"
          helm push doublure-*.tgz "oci://$REGISTRY/charts"
