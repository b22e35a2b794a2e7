//go:build !windows

package term

import "os"

// enableColour reports whether the terminal understands colour codes.
func enableColour(*os.File) bool { return true }
