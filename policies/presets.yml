# Destinations that `egress.presets` can name. Each only downloads.
# `git clone` posts the list of what it wants, so that one path of a forge is guarded.
pypi:
  - {host: pypi.org, port: 443, class: fetch}
  - {host: files.pythonhosted.org, port: 443, class: fetch}
npm:
  - {host: registry.npmjs.org, port: 443, class: fetch}
  - {host: registry.yarnpkg.com, port: 443, class: fetch}
crates:
  - {host: index.crates.io, port: 443, class: fetch}
  - {host: static.crates.io, port: 443, class: fetch}
  - {host: crates.io, port: 443, class: fetch}
go:
  - {host: proxy.golang.org, port: 443, class: fetch}
  - {host: sum.golang.org, port: 443, class: fetch}
  - {host: storage.googleapis.com, port: 443, class: fetch, paths: [/proxy-golang-org-prod]}
maven:
  - {host: repo.maven.apache.org, port: 443, class: fetch}
  - {host: repo1.maven.org, port: 443, class: fetch}
rubygems:
  - {host: rubygems.org, port: 443, class: fetch}
  - {host: index.rubygems.org, port: 443, class: fetch}
debian:
  - {host: deb.debian.org, class: fetch}
  - {host: security.debian.org, class: fetch}
ubuntu:
  - {host: archive.ubuntu.com, class: fetch}
  - {host: security.ubuntu.com, class: fetch}
  - {host: ports.ubuntu.com, class: fetch}
alpine:
  - {host: dl-cdn.alpinelinux.org, class: fetch}
github:
  - {host: github.com, port: 443, class: fetch}
  - {host: github.com, port: 443, class: guarded, methods: [POST], paths: [/*/git-upload-pack]}
  - {host: codeload.github.com, port: 443, class: fetch}
  - {host: raw.githubusercontent.com, port: 443, class: fetch}
  - {host: objects.githubusercontent.com, port: 443, class: fetch}
  - {host: release-assets.githubusercontent.com, port: 443, class: fetch}
gitlab:
  - {host: gitlab.com, port: 443, class: fetch}
  - {host: gitlab.com, port: 443, class: guarded, methods: [POST], paths: [/*/git-upload-pack]}
codeberg:
  - {host: codeberg.org, port: 443, class: fetch}
  - {host: codeberg.org, port: 443, class: guarded, methods: [POST], paths: [/*/git-upload-pack]}
