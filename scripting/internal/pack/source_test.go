package pack_test

import (
	"archive/zip"
	"bytes"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"

	"peril/scripting/internal/pack"
)

// zipped makes a zip of names and texts, given in turn.
func zipped(t *testing.T, pairs ...string) string {
	t.Helper()
	var b bytes.Buffer
	z := zip.NewWriter(&b)
	for pair := range slices.Chunk(pairs, 2) {
		w, err := z.Create(pair[0])
		if err == nil {
			_, err = io.WriteString(w, pair[1])
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := z.Close(); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

// withPassword marks the first entry of a zip as encrypted.
func withPassword(archive string) string {
	data := []byte(archive)
	data[strings.Index(archive, "PK\x01\x02")+8] |= 1
	return string(data)
}

// inFolder makes the current folder a new one with those files.
func inFolder(t *testing.T, pairs ...string) {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "мои паки [1]")
	if err := os.CopyFS(dir, files(pairs...)); err != nil {
		t.Fatal(err)
	}
	t.Chdir(dir)
}

func TestOpen(t *testing.T) {
	base := loadedInMemory(t)
	inFolder(t,
		"bog/pack.toml", "", "bog/more/bog.TOML", bog, "bog/.old/x.toml", "?", "bog/.x.toml", "?",
		"flat.zip", zipped(t, "pack.toml", `name = "bog"`, "bog.toml", bog),
		"wrapped.zip", zipped(t, "bog-main/pack.toml", `name = "bog"`, "bog-main/bog.toml", bog, "__MACOSX/bog-main/._bog.toml", "\x00"),
		"windows.zip", zipped(t, `x\pack.toml`, `name = "bog"`, `x\bog.toml`, bog),
		"single.zip", zipped(t, "bog.toml", bog, "README.md", ""),
		"tar.zip", zipped(t, "./", "", "./pack.toml", `name = "bog"`, "./bog.toml", bog, "./._bog.toml", "\x00"),
		"oem.zip", zipped(t, "pack.toml", `name = "bog"`, "s\x81mpfe.toml", bog, "\xa1\xae.png", "", "\xaf\xae.png", ""),
		"Bog (1).toml", "name = \"bog\"\n"+bog,
	)
	for path, want := range map[string]string{
		"bog": "bog/more/bog.TOML", "bog/": "bog/more/bog.TOML", "bog/pack.toml": "bog/more/bog.TOML", "flat.zip": "flat.zip/bog.toml",
		"wrapped.zip": "wrapped.zip/bog-main/bog.toml", "windows.zip": "windows.zip/x/bog.toml", "single.zip": "single.zip/bog.toml",
		"tar.zip": "tar.zip/bog.toml", "oem.zip": "oem.zip/sümpfe.toml", "Bog (1).toml": "Bog (1).toml",
	} {
		l, problems := pack.Load(append(slices.Clip(base), open(t, path)))
		wantProblems(t, problems)
		equal(t, path, filepath.ToSlash(contentOf(t, l, "", "").Definitions.Get("bog:bog").Place.File), want)
	}
}

// loadedInMemory returns a stand-in for the bundled packs that needs no folder.
func loadedInMemory(t *testing.T) []pack.Source {
	sources, problems := pack.Within(files("hazards/pack.toml", "[kind.hazard]\n[fields.hazard]\npool = { type = \"dice\" }"), "")
	wantProblems(t, problems)
	return sources
}

func TestOpenRefuses(t *testing.T) {
	inFolder(t, "bog.toml", "", "fen.toml.txt", "", "empty/a.toml", "", "notepad/pack.toml.txt", "",
		"locked.zip", withPassword(zipped(t, "pack.toml", "")), "torn.zip", "PK",
		"up.zip", zipped(t, "pack.toml", "", "../x.lua", ""), "back.zip", zipped(t, `..\pack.toml`, ""), "root.zip", zipped(t, "/pack.toml", ""),
		"huge.zip", zipped(t, "pack.toml", "", "map.png", strings.Repeat("\x00", 32<<20+1)),
	)
	for path, want := range map[string]string{
		"bog": `did you mean "bog.toml"?`, "fen.toml": `did you mean "fen.toml.txt"?`, "fen.toml.txt": "ends in .txt", "notepad": "called pack.toml", "locked.zip": "password", "empty": "no pack.toml",
		"torn.zip": "damaged", "up.zip": "reaches outside", "back.zip": "reaches outside", "root.zip": "reaches outside", "huge.zip": "32 MiB",
	} {
		if _, err := pack.Open(path); err == nil || !strings.HasPrefix(err.Error(), path+": ") || !strings.Contains(err.Error(), want) {
			t.Errorf("Open(%q) = %v, want %q", path, err, want)
		}
	}
}

func TestWithin(t *testing.T) {
	sources, problems := pack.Within(files("a/pack.toml", "", "b.toml", "", "b.lua", "-- b", "b.play", "board", "c.zip", zipped(t, "pack.toml", ""),
		"d/notes.txt", "", "e.zip", "torn", ".git/config", "", "README.md", ""), "packs")
	wantProblems(t, problems, filepath.Join("packs", "d")+": there is no pack.toml", filepath.Join("packs", "e.zip")+": this zip is damaged")
	l, problems := pack.Load(sources)
	wantProblems(t, problems)
	equal(t, "packs", packNames(contentOf(t, l, "", "").Packs), "a b c")
	tests, _ := l.Tests("b")
	equal(t, "files", append(tests, l.Scripts("b")...), []pack.File{
		{Name: "b.play", Path: filepath.Join("packs", "b.play"), Text: "board"}, {Name: "b.lua", Path: filepath.Join("packs", "b.lua"), Text: "-- b"},
	})

	sources, problems = pack.Within(os.DirFS(filepath.Join(t.TempDir(), "none")), "none")
	equal(t, "a missing folder", len(sources)+len(problems), 0)
}

func TestScriptsAndTests(t *testing.T) {
	l := sound(t, pack.Source{FS: files("pack.toml", `name = "p"`, "z.lua", "\uFEFFz\r\n", "a/b.lua", "b", "a.lua", "a",
		"stubs.lua", "---@meta\n", ".types/x.lua", "", "tests/drive.lua", "", "tests/one.play", "board")})
	equal(t, "scripts", l.Scripts("p"), []pack.File{{Name: "a.lua", Path: "p/a.lua", Text: "a"}, {Name: "a/b.lua", Path: "p/a/b.lua", Text: "b"}, {Name: "z.lua", Path: "p/z.lua", Text: "z\n"}})
	tests, err := l.Tests("p")
	if err != nil {
		t.Fatal(err)
	}
	equal(t, "tests", tests, []pack.File{{Name: "tests/one.play", Path: "p/tests/one.play", Text: "board"}})
}

func TestFileFaults(t *testing.T) {
	_, problems := load(t, pack.Source{Asked: true, FS: files("pack.toml", `name = "p"`, "a.toml", strings.Repeat("#", 1<<20+1),
		"b.lua", strings.Repeat("-", 256<<10+1), "c.toml", "name = \"\xc1\xee\xeb\xee\xf2\xee\"", "d.toml", `needs = "hazards"`)})
	wantProblems(t, problems, "p/a.toml: …1 MiB", "p/b.lua: …256 KiB", "p/c.toml: this is not UTF-8 text", "p/d.toml:1: needs describes the whole pack")
}

func TestNoFileIsSkippedInSilence(t *testing.T) {
	base := loadedInMemory(t)
	inFolder(t, "Bog.toml", "", "bog.LUA", "a", "BOG.play", "b", "fen.toml", "", "fen.lua.txt", "",
		"mire/Pack.TOML", "", "mire/tests/a.play.txt", "", "mire/notes.txt", "", "one.zip", zipped(t, "one.toml", "", "traits.lua", ""))
	l, problems := pack.Load(append(base, open(t, "Bog.toml"), open(t, "fen.toml"), open(t, "mire"), open(t, "one.zip")))
	wantProblems(t, problems, "fen.lua.txt: …ends in .txt…called fen.lua", filepath.FromSlash("mire/tests/a.play.txt: ")+"…called a.play")
	tests, _ := l.Tests("bog")
	equal(t, "files", append(tests, l.Scripts("bog")...), []pack.File{{Name: "BOG.play", Path: "BOG.play", Text: "b"}, {Name: "bog.lua", Path: "bog.LUA", Text: "a"}})
	equal(t, "scripts in a zip", len(l.Scripts("one")), 1)
	equal(t, "around", []string{pack.Around("BOG.play"), pack.Around("mire/Pack.TOML")}, []string{"Bog.toml", "mire"})
}

func TestLinksCannotLeadOutOfAFolder(t *testing.T) {
	inFolder(t, "secret/key.lua", "hush", "p/pack.toml", "", "p/.real/a.lua", "a")
	link := func(target, name string) {
		if err := os.Symlink(filepath.FromSlash(target), name); err != nil {
			t.Skip(err)
		}
	}
	link(".real/a.lua", "p/a.lua")
	link("../secret/key.lua", "p/LICENSE")
	link("p", "alias")
	l, problems := pack.Load([]pack.Source{open(t, "alias")})
	wantProblems(t, problems)
	equal(t, "a link within", l.Scripts("alias")[0].Text, "a")
	if _, err := open(t, "p").Files(); err == nil || !strings.Contains(err.Error(), "LICENSE: this is a link") {
		t.Errorf("copying the pack gave %v", err)
	}
	link("../secret/key.lua", "p/b.lua")
	link("../secret", "p/more")
	_, problems = pack.Load([]pack.Source{open(t, "p")})
	wantProblems(t, problems, "p…b.lua: this is a link", "p…more: this is a link")
}

func TestOneDrivesFilesAreRead(t *testing.T) {
	fsys := files("pack.toml", bog)
	fsys["pack.toml"].Mode = fs.ModeIrregular
	c := contentOf(t, sound(t, pack.Source{FS: fsys, Path: "p"}), "", "")
	equal(t, "pool", field(c, "p:bog", "pool"), "d8")
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const clean = "# Café\n[hazard.forêt]\nname = \"Forêt “noire”\"\nabout = \"\"\"\nOne\nTwo\"\"\"\npool = \"d8\"\n" +
		"powers = { Fumée = \"d6\" }\nreach = { near = 2 }\n[table.t.rows]\n1–3 = \"é\"\n"
	encode := func(e encoding.Encoding) string {
		text, err := e.NewEncoder().String(strings.ReplaceAll(clean, "\n", "\r\n"))
		if err != nil {
			t.Fatal(err)
		}
		return text
	}
	spaced := func(space string) string {
		return strings.NewReplacer(" = ", space+"="+space, " }", space+"}", "\np", "\n"+space+"p").Replace(clean)
	}
	for form, text := range map[string]string{
		"clean": clean, "BOM": encode(unicode.UTF8BOM),
		"UTF-16LE": encode(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)), "UTF-16BE": encode(unicode.UTF16(unicode.BigEndian, unicode.UseBOM)),
		"tabs": spaced("\t"), "no-break spaces": spaced("\u00a0"), "decomposed": norm.NFD.String(clean),
	} {
		c := contentOf(t, sound(t, asked("p", text)), "", "")
		d, row := c.Definitions.Get("p:forêt"), c.Tables.Get("p:t").Rows[0]
		equal(t, form, []any{d.Name, d.About, field(c, d.ID(), "powers"), d.Origin("pool").Line, row.To, row.Cells[0][0]},
			[]any{"Forêt “noire”", "One\nTwo", "Fumée d6", 7, 3, "é"})
	}
}

func TestEscapesCannotReachTheTerminal(t *testing.T) {
	c := contentOf(t, sound(t, asked("p", bog+`name = "a\e[2J\u009b`+"\x1b\"")), "", "")
	equal(t, "name", c.Definitions.Get("p:bog").Name, "a\uFFFD[2J\uFFFD\uFFFD")

	_, problems := load(t, asked("p\x1b", bog+"powers.\"\\e\" = \"d8\"\nx = \x1b"))
	equal(t, "problems", len(problems), 2)
	for _, p := range problems {
		if strings.Contains(p.Error()+p.Source, "\x1b") {
			t.Errorf("%q holds an escape", p)
		}
	}
}
