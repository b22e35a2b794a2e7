package save

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"syscall"
	"testing"

	"peril/engine"
	"peril/engine/state"
)

// A badDisk fails in the ways that are set. A failed write gets half way.
type badDisk struct {
	disk
	write, sync, truncate bool
}

func (d badDisk) WriteAt(data []byte, at int64) (int, error) {
	if !d.write {
		return d.disk.WriteAt(data, at)
	}
	n, _ := d.disk.WriteAt(data[:len(data)/2], at)
	return n, syscall.ENOSPC
}

func (d badDisk) Sync() error {
	if d.sync {
		return syscall.ENOSPC
	}
	return nil
}

func (d badDisk) Truncate(size int64) error {
	if d.truncate {
		return syscall.EIO
	}
	return d.disk.Truncate(size)
}

func TestAFailedWriteChangesNothing(t *testing.T) {
	for _, bad := range []badDisk{{write: true}, {sync: true}, {write: true, truncate: true}} {
		path := scratch(t)
		h, g := open(t, path)
		play(t, h, g, state.Int(1))
		world := g.World().Clone()
		bad.disk, h.NoSync = h.file.disk, false
		h.file.disk = bad
		if err := h.Commit(stepOf(g, state.Int(7))); !errors.Is(err, syscall.ENOSPC) {
			t.Fatalf("got %v", err)
		}
		wantError(t, h.Undo(g, 1), "cannot save")
		if len(h.Steps()) != 1 || !g.World().Equal(world) || !bad.truncate && !bytes.Equal(contents(t, path), saved(t, 1)) {
			t.Errorf("%+v left a change", bad)
		}
		h.file.disk = bad.disk
		if play(t, h, g, state.Int(2)); !bytes.Equal(contents(t, path), saved(t, 2)) {
			t.Errorf("after %+v, playing on gave\n%s", bad, contents(t, path))
		}
	}
}

func TestADeletedSaveIsNotWrittenTo(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("an open file cannot be deleted here")
	}
	path := scratch(t)
	h, g := open(t, path)
	play(t, h, g, state.Int(1))
	must(t, os.Remove(path))
	wantError(t, h.Commit(stepOf(g, state.Int(2))), "moved, deleted or changed")
	if must(t, h.Copy(path)); !bytes.Equal(contents(t, path), saved(t, 1)) {
		t.Error("the copy does not have the game")
	}
}

func TestTheLock(t *testing.T) {
	path := scratch(t)
	h, g := open(t, path)
	for range 2 { // before the first step, and after
		if _, err := Open(path, Header{}); !errors.Is(err, ErrLocked) {
			t.Fatalf("a second Open gave %v", err)
		}
		play(t, h, g, state.Int(len(h.Steps())+1))
	}
	read, err := Read(path)
	if must(t, err); len(read.Steps()) != 2 {
		t.Errorf("read %d steps", len(read.Steps()))
	}
	must(t, h.Close())
	if left, _ := os.ReadDir(filepath.Dir(path)); len(left) != 1 {
		t.Errorf("the folder holds %v", left)
	}
	open(t, path)
}

func TestALinkSharesTheLock(t *testing.T) {
	path, link := scratch(t), scratch(t)
	open(t, path)
	if err := os.Symlink(path, link); err != nil {
		t.Skip(err)
	}
	if _, err := Open(link, Header{}); !errors.Is(err, ErrLocked) {
		t.Errorf("got %v", err)
	}
}

func TestNoStepLeavesNoFile(t *testing.T) {
	path := scratch(t)
	h, _ := open(t, path)
	must(t, h.Close())
	if left, _ := os.ReadDir(filepath.Dir(path)); len(left) != 0 {
		t.Errorf("the folder holds %v", left)
	}
}

func TestABadPlaceIsReportedAtOpen(t *testing.T) {
	folder := t.TempDir()
	_, err := Open(folder, Header{})
	wantError(t, err, "not an ordinary file")
	_, err = Open(filepath.Join(folder, "no", "game"), Header{})
	wantError(t, err, "make its folder first")

	must(t, os.Chmod(folder, 0o555))
	if os.Mkdir(filepath.Join(folder, "probe"), 0o777) == nil {
		t.Skip("this user can write to a read-only folder")
	}
	_, err = Open(filepath.Join(folder, "game"), Header{})
	wantError(t, err, "cannot write the save")
}

func TestCopyReplacesOnlyAnEarlierCopy(t *testing.T) {
	path, twin := scratch(t), scratch(t)
	h, g := open(t, path)
	play(t, h, g, state.Int(1), state.Int(2))
	must(t, h.Copy(twin))
	must(t, h.Undo(g, 1))
	must(t, h.Close())
	h, g = open(t, path)
	play(t, h, g, state.Int(5))
	must(t, h.Copy(twin))
	must(t, h.Copy(path))
	if !bytes.Equal(contents(t, twin), contents(t, path)) {
		t.Error("the copy differs")
	}
	for _, other := range [][]byte{saved(t, 3), []byte("my notes")} {
		must(t, os.WriteFile(twin, other, 0o666))
		if wantError(t, h.Copy(twin), "there already"); !bytes.Equal(contents(t, twin), other) {
			t.Errorf("%q was altered", other)
		}
	}
}

// Each line is sealed for the fuzzer, which could never get past a checksum.
func FuzzRead(f *testing.F) {
	f.Add(saved(f, 2))
	f.Add(contents(f, "testdata/format-1.jsonl"))
	f.Add(contents(f, "testdata/format-2.jsonl"))
	f.Add([]byte(magic + `"format":1}` + "\n" + `{"type":"step","changes":[{"entity":3,"field":"kind","new":"a:b"},{"entity":3,"field":"status","new":"active"}],` +
		`"random":["00000000000000000000000000000000","00000000000000000000000000000001"]}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		var sum checksum
		var sealed []byte
		for line := range bytes.Lines(data) {
			body, _, _ := bytes.Cut(bytes.TrimSuffix(bytes.TrimSpace(line), []byte("}")), []byte(sealStart))
			sealed = fmt.Appendf(sealed, "%s%s\n", body, sum.seal(body))
		}
		for _, data := range [][]byte{data, sealed} {
			h, _, err := parse("game", data)
			if err != nil {
				continue
			}
			g, twin := newGame(), newGame()
			must(t, h.Restore(g))
			again, err := new(checksum).encode(&h.header, h.records)
			must(t, err)
			reread, _, err := parse("copy", again)
			must(t, err)
			if must(t, reread.Restore(twin)); !g.World().Equal(twin.World()) {
				t.Fatal("a copy holds another game")
			}
			if n := h.Undoable(); n > 0 {
				must(t, h.Undo(g, n))
				must(t, h.Redo(g, n))
			}
		}
	})
}

func benchmarkSizes(b *testing.B, run func(b *testing.B, path string)) {
	for _, n := range []int{1000, 8000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			path := scratch(b)
			must(b, os.WriteFile(path, saved(b, n), 0o666))
			b.ReportAllocs()
			run(b, path)
		})
	}
}

func BenchmarkCommit(b *testing.B) {
	benchmarkSizes(b, func(b *testing.B, path string) {
		h, g := open(b, path)
		h.NoSync = false
		for i := 0; b.Loop(); i++ {
			play(b, h, g, state.Int(-i))
		}
	})
}

func BenchmarkOpen(b *testing.B) {
	benchmarkSizes(b, func(b *testing.B, path string) {
		for b.Loop() {
			h, err := Open(path, Header{})
			must(b, err)
			must(b, errors.Join(h.Restore(engine.New(nil, engine.Options{})), h.Close()))
		}
	})
}
