//go:build unix

package term

import (
	"bytes"
	"errors"
	"os"
	"os/signal"
	"sync"
	"syscall"
	"time"

	"github.com/peterh/liner"
)

const ctrlZ = 0x1a

// enableEscapes reports whether the terminal understands escape codes.
func enableEscapes(*os.File) bool { return true }

// A keyboard passes keys from the terminal to the line editor, and deals with
// what the editor does not: pasted tabs, Ctrl-Z, and coming back after fg.
type keyboard struct {
	editor    *liner.State
	keys      *os.File       // what is written here, the editor reads
	wanted    chan struct{}  // a prompt is waiting for keys
	continued chan os.Signal // SIGCONT

	mu       sync.Mutex
	original liner.ModeApplier // the terminal's modes as they were found
	editing  liner.ModeApplier // as the editor needs them between prompts
	resume   liner.ModeApplier // to apply on SIGCONT; nil if no prompt is waiting
}

func newKeyboard() (*keyboard, error) {
	original, err := liner.TerminalMode()
	if err != nil {
		return nil, err
	}
	pipe, keys, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	k := &keyboard{keys: keys, original: original, wanted: make(chan struct{}, 1), continued: make(chan os.Signal, 1)}

	// The editor takes no reader: it reads whatever os.Stdin is when it is made.
	terminal := os.Stdin
	os.Stdin = pipe
	k.editor = liner.NewLiner()
	os.Stdin = terminal

	if k.editing, err = liner.TerminalMode(); err != nil {
		return nil, errors.Join(err, k.close())
	}
	signal.Notify(k.continued, syscall.SIGCONT)
	go k.forward(terminal)
	go k.restoreWhenContinued()
	return k, nil
}

func (k *keyboard) close() error {
	signal.Stop(k.continued)
	close(k.continued)
	k.resumeWith(nil)
	return k.editor.Close()
}

// prompt reads a line. It sets the terminal's modes afresh, since a shell puts
// its own back whenever the program is suspended.
func (k *keyboard) prompt(text string) (string, error) {
	if err := k.editing.ApplyMode(); err != nil {
		return "", err
	}
	k.resumeWith(k.editing)
	defer k.resumeWith(nil)
	select {
	case k.wanted <- struct{}{}:
	default:
	}
	return k.editor.Prompt(text)
}

func (k *keyboard) resumeWith(modes liner.ModeApplier) {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.resume = modes
}

// forward copies keys to the editor. It rests after each line, so that a long
// command can run in the background, where reading the terminal would stop it.
func (k *keyboard) forward(terminal *os.File) {
	defer k.keys.Close() // which the editor takes as the end of input
	buffer := make([]byte, 4096)
	for range k.wanted {
		for ended := false; !ended; {
			n, err := terminal.Read(buffer)
			if err != nil {
				return
			}
			burst := buffer[:n]
			switch last := burst[n-1]; last {
			case '\t': // the Tab key, and perhaps others typed ahead
			case ctrlZ:
				burst = burst[:n-1]
				k.suspend()
			default: // keys that arrive together, and go on after a tab, were pasted
				burst = bytes.ReplaceAll(burst, []byte("\t"), []byte(" "))
				ended = last == '\r' || last == '\n'
			}
			if _, err := k.keys.Write(burst); err != nil {
				return
			}
		}
	}
}

// suspend does what Ctrl-Z would do if the editor had not turned it off. A
// terminal whose modes cannot be set has gone, and the next read says so.
func (k *keyboard) suspend() {
	k.mu.Lock()
	defer k.mu.Unlock()
	modes, err := liner.TerminalMode()
	if err != nil || k.resume == nil {
		return
	}
	k.resume = modes
	_ = k.original.ApplyMode()
	_ = syscall.Kill(0, syscall.SIGTSTP)
	// Wait for the signal to land, but not for SIGCONT: with no shell to go
	// back to, the system does not stop the program at all.
	time.Sleep(100 * time.Millisecond)
	_ = modes.ApplyMode()
}

func (k *keyboard) restoreWhenContinued() {
	for range k.continued {
		k.mu.Lock()
		if k.resume != nil {
			_ = k.resume.ApplyMode()
			redraw()
		}
		k.mu.Unlock()
	}
}

// redraw makes the editor draw its line again, on no more rows than it needs.
func redraw() { _ = syscall.Kill(os.Getpid(), syscall.SIGWINCH) }

// pressTab makes the editor redraw its line and then call its completer.
func (k *keyboard) pressTab() {
	redraw()
	time.AfterFunc(20*time.Millisecond, func() { // a signal is slower than a key
		_, _ = k.keys.WriteString("\t") // this fails only once input has ended
	})
}

// isPasting reports whether the tab that the editor has just read was pasted.
// Here none is, as forward has made spaces of them.
func (k *keyboard) isPasting() bool { return false }
