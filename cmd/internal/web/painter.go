package web

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"html/template"
	"reflect"
	"strconv"
	"strings"
	"sync"
)

// A fragment is a piece of a page. Two that are drawn from the same data, one
// after the other, are the same pointer.
type fragment struct {
	HTML template.HTML
	data any    // that it was drawn from
	json []byte // HTML as a JSON string, if it is a whole region
}

// A picture is all that one page shows at one moment.
type picture struct {
	run     string // tells apart the versions of two runs of Peril
	version int
	regions map[string]*fragment
}

// Stamp names the moment.
func (p picture) Stamp() string { return p.run + "." + strconv.Itoa(p.version) }

func (p picture) differsFrom(old picture) bool {
	for name, region := range p.regions {
		if old.regions[name] != region {
			return true
		}
	}
	return false
}

// since returns, as JSON, the stamp and the regions that have changed since an older picture.
func (p picture) since(old picture) []byte {
	out := fmt.Appendf(nil, `{"stamp":%q,"regions":{`, p.Stamp())
	comma := ""
	for name, region := range p.regions {
		if old.regions[name] != region {
			out = append(fmt.Appendf(out, "%s%q:", comma, name), region.json...)
			comma = ","
		}
	}
	return append(out, "}}"...)
}

// A painter draws pages. However many people look, it draws each region once for
// each change to it, since templates cost far more than comparing their data.
type painter struct {
	table     *Table
	templates *template.Template
	run       string

	mu    sync.Mutex
	frame *frame               // of the latest version that anyone has asked for
	fresh map[string]*fragment // by what each is of
	stale map[string]*fragment // those of the generation before, kept in case they are wanted again
	plans plans
}

// fragmentsKept is the size of a generation of fragments.
const fragmentsKept = 512

func newPainter(t *Table) (*painter, error) {
	templates, err := template.New("").Funcs(templateFuncs()).ParseFS(files, "templates/*.html")
	return &painter{table: t, templates: templates, run: newKey()[:6], fresh: map[string]*fragment{}}, err
}

// seen names a revision of the game, for a form to say which it was sent from.
func (p *painter) seen(revision int) string { return p.run + "." + strconv.Itoa(revision) }

// draw returns a template filled with data. The owner tells apart the uses of one
// template. It needs mu.
func (p *painter) draw(name, owner string, data any) (*fragment, error) {
	key := name + " " + owner
	f := p.fresh[key]
	if f == nil {
		f = p.stale[key]
	}
	if f == nil || !reflect.DeepEqual(f.data, data) {
		var html strings.Builder
		if err := p.templates.ExecuteTemplate(&html, name, data); err != nil {
			return nil, err
		}
		f = &fragment{HTML: template.HTML(strings.TrimSpace(html.String())), data: data}
	}
	if len(p.fresh) >= fragmentsKept {
		p.stale, p.fresh = p.fresh, map[string]*fragment{}
	}
	p.fresh[key] = f
	return f, nil
}

// encode readies a fragment to be sent as a region. It needs mu.
func (f *fragment) encode() error {
	if f.json != nil {
		return nil
	}
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(f.HTML)
	f.json = bytes.TrimSpace(out.Bytes())
	return err
}

// picture returns what a caller's page shows now.
func (p *painter) picture(ctx context.Context, c caller) (picture, error) {
	ctx = context.WithoutCancel(ctx) // others will share the result
	p.mu.Lock()
	defer p.mu.Unlock()
	if version, _ := p.table.changes.watch(); p.frame == nil || p.frame.version != version {
		p.table.seats.follow(ctx)
		p.frame = newFrame(p, version)
	}
	regions, err := p.frame.page(ctx, c.page, p.table.seats.deskOf(c))
	if err != nil {
		p.frame = nil
		return picture{}, err
	}
	return picture{p.run, p.frame.version, regions}, nil
}

// wholePage returns a caller's page, with its content in place.
func (p *painter) wholePage(ctx context.Context, c caller) ([]byte, error) {
	now, err := p.picture(ctx, c)
	if err != nil {
		return nil, err
	}
	var html bytes.Buffer
	err = p.templates.ExecuteTemplate(&html, string(c.page)+"-page", struct {
		Page    page
		Stamp   string
		Regions map[string]*fragment
	}{c.page, now.Stamp(), now.regions})
	return html.Bytes(), err
}
