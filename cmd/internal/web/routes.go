package web

import (
	"bytes"
	"compress/gzip"
	"crypto/rand"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"rsc.io/qr"

	"peril/cmd/internal/export"
)

//go:embed static templates
var files embed.FS

const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

const cookieSeconds = 365 * 24 * 60 * 60

// A caller is whoever made a request with a good key.
type caller struct {
	page    page
	key     string
	visitor string // "" for a screen, or without a cookie
}

type handler func(http.ResponseWriter, *http.Request, caller)

// routes returns the whole site. Everything lies under a page's link, and pages
// refer to it by relative paths, so that a reverse proxy can put it anywhere.
func (t *Table) routes() http.Handler {
	mux := http.NewServeMux()
	for pattern, h := range map[string]handler{
		"GET /{page}/{key}":                 serveSlash,
		"GET /{page}/{key}/{$}":             t.servePage,
		"POST /{page}/{key}/{$}":            t.serveAction,
		"GET /{page}/{key}/events":          t.serveEvents,
		"GET /{page}/{key}/view":            t.serveView,
		"GET /{page}/{key}/story":           t.serveStory,
		"GET /{page}/{key}/join.png":        t.serveCode,
		"GET /{page}/{key}/accent/{colour}": serveAccent,
		"GET /{page}/{key}/static/{file}":   serveStatic,
	} {
		mux.Handle(pattern, t.withKey(h))
	}
	mux.HandleFunc("/", t.turnAway)

	origins := http.NewCrossOriginProtection()
	for _, base := range t.bases {
		_ = origins.AddTrustedOrigin(base.Scheme + "://" + base.Host) // it has the form of an origin
	}
	site := origins.Handler(mux)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h := w.Header()
		h.Set("Content-Security-Policy", contentPolicy)
		h.Set("X-Content-Type-Options", "nosniff")
		h.Set("Cache-Control", "no-store")
		h.Set("Referrer-Policy", "same-origin") // with no-referrer, our own forms would count as another origin's
		if !t.answersTo(r.Host) {
			h.Set("Connection", "close")
			http.Error(w, "This address is not one that the GM announced. A tunnel's or a proxy's must be given to Peril as its URL.", http.StatusMisdirectedRequest)
			return
		}
		site.ServeHTTP(w, r)
	})
}

// answersTo reports whether a Host header names this table. That stops a site
// which points its own name at the GM's machine. The port may be a tunnel's.
func (t *Table) answersTo(host string) bool {
	host = strings.ToLower(strings.Trim(hostOf(host), "[]"))
	return isLoopback(host) || slices.ContainsFunc(t.bases, func(base *url.URL) bool { return base.Hostname() == host })
}

// withKey admits the requests that have a page's key, within their limit.
func (t *Table) withKey(h handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		c := caller{page: page(r.PathValue("page")), key: r.PathValue("key")}
		if !t.seats.opens(c.page, c.key) {
			t.turnAway(w, r)
			return
		}
		if cookie, err := r.Cookie(t.seats.cookieName()); err == nil && c.page != screenPage {
			c.visitor = visitorID(c.page, cookie.Value)
		}
		who, perSecond := "address "+hostOf(r.RemoteAddr), t.limits.perAddress
		if seat := t.seatOf(c); seat != "" {
			who, perSecond = seat, t.limits.perSeat
		}
		if t.traffic.allow(w, who, perSecond) {
			t.seats.heardFrom(r.Context(), c.visitor)
			h(w, r, c)
		}
	}
}

// seatOf names the seat whose limits a caller comes under, or is "" for none.
func (t *Table) seatOf(c caller) string {
	switch {
	case c.page == gmPage:
		return "gm " + c.visitor
	case t.seats.isSeated(c.visitor):
		return c.visitor
	}
	return ""
}

// turnAway gives one answer to every request without a key, whatever is wrong with it.
func (t *Table) turnAway(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Connection", "close")
	if t.traffic.allow(w, "stranger "+hostOf(r.RemoteAddr), t.limits.withoutKey) {
		http.Error(w, "This link does not open a table. It may have been changed: ask the GM for the new one.", http.StatusNotFound)
	}
}

// redirect sends the browser to a relative address, which http.Redirect would make absolute.
func redirect(w http.ResponseWriter, to string) {
	w.Header().Set("Location", to)
	w.WriteHeader(http.StatusSeeOther)
}

func serveSlash(w http.ResponseWriter, _ *http.Request, c caller) { redirect(w, c.key+"/") }

func (t *Table) servePage(w http.ResponseWriter, r *http.Request, c caller) {
	if c.visitor == "" && c.page != screenPage {
		secure := t.bases[0].Scheme == "https" && strings.EqualFold(r.Host, t.bases[0].Host)
		http.SetCookie(w, &http.Cookie{
			Name: t.seats.cookieName(), Value: rand.Text(), Path: "/", MaxAge: cookieSeconds,
			HttpOnly: true, Secure: secure, SameSite: http.SameSiteLaxMode,
		})
	}
	html, err := t.painter.wholePage(r.Context(), c)
	if err != nil {
		t.fail(w, err)
		return
	}
	send(w, r, "text/html; charset=utf-8", html)
}

// serveStory sends the story so far, as it is exported: it holds no secret.
func (t *Table) serveStory(w http.ResponseWriter, r *http.Request, _ caller) {
	var html bytes.Buffer
	story, err := t.room.Story(export.Options{})
	if err == nil {
		err = story.WriteHTML(&html)
	}
	if err != nil {
		t.fail(w, err)
		return
	}
	_, style, _ := bytes.Cut(html.Bytes(), []byte("<style>"))
	style, _, _ = bytes.Cut(style, []byte("</style>"))
	sum := sha256.Sum256(style)
	ownStyle := fmt.Sprintf("style-src 'sha256-%s'", base64.StdEncoding.EncodeToString(sum[:]))
	w.Header().Set("Content-Security-Policy", strings.Replace(contentPolicy, "style-src 'self'", ownStyle, 1))
	send(w, r, "text/html; charset=utf-8", html.Bytes())
}

// serveCode sends the players' link as a QR code.
func (t *Table) serveCode(w http.ResponseWriter, _ *http.Request, _ caller) {
	code, err := qr.Encode(t.Links().Join, qr.M)
	if err != nil {
		t.fail(w, err)
		return
	}
	w.Header().Set("Content-Type", "image/png")
	_, _ = w.Write(code.PNG()) // nobody is left to tell of a failure
}

func serveStatic(w http.ResponseWriter, r *http.Request, _ caller) {
	name := r.PathValue("file")
	data, err := files.ReadFile("static/" + name)
	if err != nil {
		http.NotFound(w, r)
		return
	}
	// mime.TypeByExtension would ask the system, and some give JavaScript as plain text.
	types := map[string]string{"css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}
	_, extension, _ := strings.Cut(name, ".")
	send(w, r, types[extension]+"; charset=utf-8", data)
}

// send writes a whole response, compressed if the browser takes that.
func send(w http.ResponseWriter, r *http.Request, contentType string, body []byte) {
	w.Header().Set("Content-Type", contentType)
	var out io.Writer = w
	if strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
		w.Header().Set("Content-Encoding", "gzip")
		compressed := gzip.NewWriter(w)
		defer compressed.Close()
		out = compressed
	}
	_, _ = out.Write(body) // nobody is left to tell of a failure
}

// fail answers a request that the table could not. The reason may quote a pack,
// so it goes to the GM alone.
func (t *Table) fail(w http.ResponseWriter, err error) {
	t.seats.warn(err)
	http.Error(w, "The table could not draw this page. The GM has been told why.", http.StatusInternalServerError)
}
