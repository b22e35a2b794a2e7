package pack

import (
	"io/fs"
	"os"
	"testing"

	"github.com/BurntSushi/toml"
	"github.com/google/go-cmp/cmp"

	"peril/engine/content"
	"peril/engine/state"
	"peril/engine/words"
	"peril/packs"
)

// AddSeeds gives a fuzz test some TOML to start from.
func AddSeeds(f *testing.F) {
	for _, name := range []string{"flood.toml", "bundled/hazards/pack.toml", "bundled/danger-patrol/pack.toml"} {
		text, err := os.ReadFile("testdata/" + name)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(string(text))
	}
	for _, text := range []string{
		"a = '''\n[b]\nc = 1'''''\nd = \"\"\"\\\n  # \\\"\"\"\"\n\"e.\\u0066\" . 'g' = [ # ]\n [1_0, 0x1f], {h.i = -2.5e1,\n}, ]",
		"[[a.b]]\nc = [1]\n[a.b.d]\n[[a.b]]\nc = [2]\n[a]\n\"\" = true",
		"1–3 = 3d8\n[x\ny = [“z”,\n",
		"[patch.table.complications.rows]\n2 = false\n[table.t]\nextends = 'complications'\n[rules]\nstyles.ghost = false",
	} {
		f.Add(text)
	}
}

// Whatever has an outline with no fault must mean what it does to the decoder
// alone, and every node must lie on a line of the file.
func FuzzOutline(f *testing.F) {
	AddSeeds(f)
	_ = fs.WalkDir(packs.FS(), ".", func(name string, _ fs.DirEntry, _ error) error {
		if text, err := fs.ReadFile(packs.FS(), name); err == nil && hasExt(name, ".toml") {
			if _, err := toml.Decode(string(text), new(any)); err != nil {
				f.Errorf("%s: %v", name, err)
			}
			f.Add(string(text))
		}
		return nil
	})
	f.Fuzz(func(t *testing.T, raw string) {
		text, err := words.Decode([]byte(raw))
		if err != nil {
			return
		}
		file, r := &file{pack: &pack{Pack: &content.Pack{}}, text: words.Clean(text)}, &report{}
		root := readOutline(file, mend(file.text), r).root
		got := plain(t, root)
		var want any
		if len(r.faults) > 0 {
			return
		}
		if _, err := toml.Decode(file.text, &want); err != nil {
			return // it has been mended, or the decoder will report it
		}
		if diff := cmp.Diff(plainDecoded(want), got); diff != "" {
			t.Errorf("(-decoder +outline):\n%s", diff)
		}
	})
}

func plain(t *testing.T, n *node) any {
	if n.line > 1 && n.file.line(n.line) == "" {
		t.Errorf("%q is on line %d, which is blank", n.key, n.line)
	}
	list, table := []any{}, map[string]any{}
	for _, kid := range n.kids {
		v := plain(t, kid)
		list, table[kid.key] = append(list, v), v
	}
	return [...]any{isScalar: state.Format(n.scalar, nil), isArray: list, isTable: table}[n.shape]
}

func plainDecoded(v any) any {
	list := []any{}
	switch v := v.(type) {
	case map[string]any:
		for key, item := range v {
			v[key] = plainDecoded(item)
		}
		return v
	case []map[string]any:
		for _, item := range v {
			list = append(list, plainDecoded(item))
		}
	case []any:
		for _, item := range v {
			list = append(list, plainDecoded(item))
		}
	default:
		var n node
		n.fill(v, nil)
		return n.scalar.String()
	}
	return list
}

// Bundled files are read without decoding, so it must change none of them.
func TestBundledFilesNeedNoDecoding(t *testing.T) {
	read := 0
	_ = fs.WalkDir(packs.FS(), ".", func(name string, _ fs.DirEntry, _ error) error {
		if data, err := fs.ReadFile(packs.FS(), name); err == nil {
			if text, err := words.Decode(data); err != nil || text != string(data) {
				t.Errorf("%s is not plain UTF-8: %v", name, err)
			}
			read++
		}
		return nil
	})
	if read == 0 {
		t.Error("there are no bundled files")
	}
}
