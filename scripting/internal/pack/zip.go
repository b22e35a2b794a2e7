package pack

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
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
	const encrypted = 1 // a bit of an entry's flags
	room := uint64(maxPack)
	for _, f := range r.File {
		f.Name = entryName(f.Name)
		parts := strings.Split(f.Name, "/")
		switch {
		case strings.HasPrefix(f.Name, "/") || strings.HasSuffix(parts[0], ":") || slices.Contains(parts, ".."):
			return nil, fmt.Errorf("its entry %q reaches outside the pack; zip the pack's folder again", f.Name)
		case slices.ContainsFunc(parts, isJunk):
			f.Name = ""
			continue
		case f.Flags&encrypted != 0:
			return nil, errors.New("this zip has a password; unzip it yourself and give the folder, or zip it again without one")
		case f.Method != zip.Store && f.Method != zip.Deflate:
			return nil, errors.New(`this zip is compressed in a way that Peril cannot read; unzip it yourself and give the folder, or zip it again with the method "Deflate"`)
		case f.Mode()&fs.ModeSymlink != 0:
			return nil, fmt.Errorf("its entry %q is a link; zip the file itself", f.Name)
		case len(parts) > maxDepth:
			return nil, fmt.Errorf("its folders are nested more than %d deep, which is the limit; flatten them", maxDepth)
		case f.UncompressedSize64 > room:
			return nil, errPackSize
		}
		room -= f.UncompressedSize64
	}
	r.File = slices.DeleteFunc(r.File, func(f *zip.File) bool { return f.Name == "" })
	return r, nil
}

// entryName returns the name of a zip's entry as an fs.FS takes it. Some Windows
// tools write backslashes, and tar starts each name with "./".
func entryName(name string) string {
	if !utf8.ValidString(name) {
		name, _ = charmap.CodePage437.NewDecoder().String(name) // the format's other encoding, in which any byte is valid
	}
	return strings.TrimPrefix(strings.ReplaceAll(name, `\`, "/"), "./")
}
