// Package packs holds the bundled packs. They go through the same loader as
// any other, and can do nothing that another cannot.
package packs

import (
	"embed"
	"io/fs"
)

//go:embed danger-patrol hazards heroic
var files embed.FS

// FS returns a folder of the bundled packs.
func FS() fs.FS { return files }
