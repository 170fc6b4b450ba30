package reports

import (
	"bufio"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"strings"

	"evbench/results"
)

//go:embed page
var pageFiles embed.FS

// writeHTML puts no text of a program in markup. It goes in blocks of JSON, one
// for each program so that only the one on show is parsed, and from there into
// text nodes. The page's policy lets nothing else run or load.
func writeHTML(out *bufio.Writer, file results.File) error {
	shell, err := htmlShell()
	if err != nil {
		return err
	}
	before, after, _ := strings.Cut(shell, "{{data}}\n")
	_, _ = out.WriteString(before)
	programs := programsOf(file)
	if err := writeData(out, "summary", summaryPageOf(file, programs)); err != nil {
		return err
	}
	for i, p := range programs {
		if err := writeData(out, fmt.Sprintf("program-%d", i+1), p.page()); err != nil {
			return err
		}
	}
	_, err = out.WriteString(after)
	return err
}

// writeData relies on json.Marshal, which escapes every "<".
func writeData[T any](out *bufio.Writer, id string, value T) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(out, "<script type=\"application/json\" id=\"%s\">%s</script>\n", id, data)
	return err
}

func htmlShell() (string, error) {
	shell, err := bundle("report.html")
	if err != nil {
		return "", err
	}
	style, err := bundle("base.css", "program.css", "stepper.css")
	if err != nil {
		return "", err
	}
	script, err := bundle("address.js", "memory.js", "dom.js", "source.js", "histogram.js", "timeline.js",
		"state.js", "stepper.js", "orderings.js", "program.js", "summary.js", "main.js")
	if err != nil {
		return "", err
	}
	policy := fmt.Sprintf("default-src 'none'; img-src data:; style-src '%s'; script-src '%s'", digest(style), digest(script))
	return strings.NewReplacer("{{policy}}", policy, "{{style}}", style, "{{script}}", script).Replace(shell), nil
}

// bundle joins files of the page. Joined modules share one scope, so their
// imports go. Line ends become those that a browser hashes.
func bundle(names ...string) (string, error) {
	var joined strings.Builder
	for _, name := range names {
		data, err := pageFiles.ReadFile("page/" + name)
		if err != nil {
			return "", err
		}
		for line := range strings.Lines(string(data)) {
			if !strings.HasPrefix(line, "import ") {
				joined.WriteString(strings.TrimRight(line, "\r\n") + "\n")
			}
		}
	}
	return joined.String(), nil
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "sha256-" + base64.StdEncoding.EncodeToString(sum[:])
}
