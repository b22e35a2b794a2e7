# Builds the release archives and their checksums into dist/:
#   goreleaser release --snapshot --clean
# On a tagged commit, leave out --snapshot to name them after the tag.
version: 2
project_name: peril

builds:
  - main: ./cmd/peril
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: [-s -w]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - name_template: 'peril_{{ .Version }}_{{ if eq .Os "darwin" }}macos{{ else }}{{ .Os }}{{ end }}_{{ .Arch }}'
    formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files: [README.md, docs/*.md, docs/examples]

checksum:
  name_template: checksums.txt

changelog:
  disable: true

release:
  disable: true
