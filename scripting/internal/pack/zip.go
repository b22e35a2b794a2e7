package pack

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
)

// unzip returns the files of a zip, which it holds in memory. The sizes that a
// zip declares can be trusted, because reading past one is an error.
func unzip(fsys fs.FS, name string) (fs.FS, error) {
	data, err := readFile(fsys, name, maxPack)
	if err != nil {
		return nil, err
	}
	r, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, errors.New("this zip is damaged, or is not a zip; download it or make it again")
	}
	room := uint64(maxPack)
	for _, f := range r.File {
		f.Name = strings.ReplaceAll(f.Name, `\`, "/") // as some Windows tools write them
		parts := strings.Split(f.Name, "/")
		switch {
		case parts[0] == "" || strings.HasSuffix(parts[0], ":") || slices.Contains(parts, ".."):
			return nil, fmt.Errorf("its entry %q reaches outside the pack; zip the pack's folder again", f.Name)
		case f.Mode()&fs.ModeSymlink != 0:
			return nil, fmt.Errorf("its entry %q is a link; zip the file itself", f.Name)
		case len(parts) > maxDepth:
			return nil, fmt.Errorf("its folders are nested more than %d deep, which is the limit; flatten them", maxDepth)
		case f.UncompressedSize64 > room:
			return nil, errPackSize
		}
		room -= f.UncompressedSize64
	}
	return r, nil
}
