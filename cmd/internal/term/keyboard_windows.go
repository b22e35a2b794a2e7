package term

import (
	"os"
	"unsafe"

	"github.com/peterh/liner"
	"golang.org/x/sys/windows"
	"golang.org/x/term"
)

// enableEscapes asks the console to understand escape codes, and reports
// whether it now does.
func enableEscapes(f *os.File) bool {
	var mode uint32
	console := windows.Handle(f.Fd())
	return windows.GetConsoleMode(console, &mode) == nil &&
		windows.SetConsoleMode(console, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}

// A keyboard is the console's queue of input events, which the line editor reads.
type keyboard struct {
	editor     *liner.State
	writeInput *windows.LazyProc
}

func newKeyboard() (*keyboard, error) {
	return &keyboard{liner.NewLiner(), windows.NewLazySystemDLL("kernel32.dll").NewProc("WriteConsoleInputW")}, nil
}

func (k *keyboard) close() error { return k.editor.Close() }

func (k *keyboard) prompt(text string) (string, error) { return k.editor.Prompt(text) }

// An inputRecord is Windows's INPUT_RECORD, with its union as 16-bit words.
type inputRecord struct {
	eventType, _ uint16
	event        [8]uint16
}

// pressTab makes the editor redraw its line and then call its completer.
func (k *keyboard) pressTab() {
	width, height, err := term.GetSize(int(os.Stdout.Fd()))
	if err != nil {
		return
	}
	records := [...]inputRecord{
		{eventType: windows.WINDOW_BUFFER_SIZE_EVENT, event: [8]uint16{uint16(width), uint16(height)}},
		// Key down (two words), repeat count, virtual key, scan code, character.
		{eventType: windows.KEY_EVENT, event: [8]uint16{1, 0, 1, windows.VK_TAB, 0, '\t'}},
	}
	var written uint32
	_, _, _ = k.writeInput.Call(os.Stdin.Fd(), uintptr(unsafe.Pointer(&records)), uintptr(len(records)), uintptr(unsafe.Pointer(&written)))
}

// isPasting reports whether the tab that the editor has just read was pasted:
// more is waiting behind it than the release of its own key.
func (k *keyboard) isPasting() bool {
	var waiting uint32
	return windows.GetNumberOfConsoleInputEvents(windows.Handle(os.Stdin.Fd()), &waiting) == nil && waiting > 1
}
