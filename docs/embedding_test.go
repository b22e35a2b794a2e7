package docs_test

import (
	"os"
	"strings"
	"testing"
)

func TestTheEmbeddingPageShowsTheExample(t *testing.T) {
	read := func(name string) string {
		data, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		return strings.ReplaceAll(string(data), "\r\n", "\n")
	}
	if !strings.Contains(read("embedding.md"), "```go\n"+read("example_test.go")+"```") {
		t.Error("embedding.md does not show example_test.go as it is; copy it in")
	}
}
