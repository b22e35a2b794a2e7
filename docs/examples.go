package docs

import (
	"embed"
	"io/fs"
)

//go:embed examples
var examples embed.FS

// Examples returns a folder of the example packs, so that the program can copy
// them out.
func Examples() fs.FS {
	folder, _ := fs.Sub(examples, "examples") // the name is valid
	return folder
}
