package reports

import (
	"encoding/csv"
	"encoding/json"
	"encoding/xml"
	"errors"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	goldhtml "github.com/yuin/goldmark/renderer/html"
	"golang.org/x/net/html"
	"pgregory.net/rapid"

	"evbench/reports/display"
	"evbench/results"
	"evbench/timeline"
)

var (
	colour = regexp.MustCompile("\x1b\\[[0-9;]+m")
	acting = regexp.MustCompile(`[\x00-\x09\x0b-\x1f\x7f-\x{9f}\x{202a}-\x{202e}\x{2066}-\x{2069}\x{2028}\x{ffff}]`)
)

var tricks = []string{
	"</script>", "<!--", "<script>", "<img src=x onerror=alert(1)>", "]]>", "&amp;", "{{data}}", "{{script}}",
	"|", `\|`, `\`, "`", "```", "*", "**", "_", "~~", "[a](b)", "![a](b)", "# ", "- ", "1. ", "> ", "www.a.org", "http://a.org", "a@b.org",
	"=", "+", "-", "@", "=1+1", `"`, ",", " ", "\t", "\r", "\n", "\n\n",
	"\x1b[2J", "\x1b]0;t\a", "\u009b", "\u202e", "\u2066", "\u2028", "\x00", "\x7f", "\uffff", "\xff", "\xe4\xb8", "中文", "👩‍💻", "a",
}

func hostileText() *rapid.Generator[string] {
	return rapid.Map(rapid.SliceOfN(rapid.SampledFrom(tricks), 0, 5), func(parts []string) string { return strings.Join(parts, "") })
}

// saturated holds text in every place that a program or a saved file can fill.
func saturated(text string) results.File {
	result := raceResult()
	result.Program, result.Source, result.Model, result.Reason, result.Notes = "p"+text, text, text, text, []string{text}
	result.Verdict, result.Runtime = results.Disagrees, &results.Runtime{Name: text, Version: text, Binary: text}
	result.Claims = []results.Claim{{Text: text, Detail: text, Standing: results.Broken, Ordering: 1}}
	for i := range result.Orderings {
		ordering := &result.Orderings[i]
		ordering.Lines[0], ordering.Stderr, ordering.Script = text, text, text
		for j := range ordering.Trace.Steps {
			step := &ordering.Trace.Steps[j]
			step.API, step.Phase = text, text
			step.Prints = prints(text, results.Frame{Function: text, Place: timeline.Place{File: text}})
			step.Queues = []results.Queue{{Name: text, Waiting: []results.Waiting{{API: text}}}}
		}
	}
	other := result
	other.Runtime, other.Claims = &results.Runtime{Name: "other"}, nil
	file := fileOf(result, other, results.Result{Program: text, Error: "e" + text})
	file.Partial, file.Skipped, file.Runs = "p"+text, []string{text}, []results.Run{{Evbench: text, Started: text, OS: text, Arch: text}}
	return file
}

func TestNoFormatLetsTextActOnATerminal(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		file := saturated(hostileText().Draw(rt, "text"))
		for _, name := range Formats() {
			text := render(t, Format(name), file, Style{})
			if !utf8.ValidString(text) || acting.MatchString(text) {
				rt.Fatalf("%s holds invalid UTF-8 or %q", name, acting.FindString(text))
			}
		}
	})
}

func TestJSONLosesNothing(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		file := saturated(hostileText().Draw(rt, "text") + rapid.StringOf(rapid.RuneFrom([]rune(`"\{}[],:`))).Draw(rt, "syntax"))
		var got, want results.File
		plain, err := json.Marshal(file.Storable())
		if err := errors.Join(err, json.Unmarshal(plain, &want), json.Unmarshal([]byte(render(t, JSON, file, Style{})), &got)); err != nil {
			rt.Fatal(err)
		}
		if !reflect.DeepEqual(got, want) {
			rt.Fatalf("got %+v", got)
		}
	})
}

// elements lists a page's tags, but for those that only set type, and the text of its code.
func elements(t *rapid.T, page string) (tags, code []string) {
	root, err := html.Parse(strings.NewReader(page))
	if err != nil {
		t.Fatal(err)
	}
	for node := range root.Descendants() {
		switch {
		case node.Type == html.TextNode && node.Parent.Data == "code":
			code = append(code, node.Data)
		case node.Type != html.TextNode && node.Data != "code" && node.Data != "strong":
			tags = append(tags, node.Data)
		}
	}
	return tags, code
}

func TestTextKeepsTheShapeOfMarkdown(t *testing.T) {
	converter := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(goldhtml.WithUnsafe()))
	rapid.Check(t, func(rt *rapid.T) {
		shape := func(text string) (tags, code []string) {
			var page strings.Builder
			if err := converter.Convert([]byte(render(t, Markdown, saturated(text), Style{})), &page); err != nil {
				rt.Fatal(err)
			}
			return elements(rt, page.String())
		}
		text := hostileText().Filter(func(s string) bool { return strings.TrimSpace(s) != "" }).Draw(rt, "text")
		want, _ := shape("harmless")
		got, code := shape(text)
		if !slices.Equal(got, want) {
			rt.Fatalf("the page's tags became\n%v\nfrom\n%v", got, want)
		}
		if !slices.Contains(code, display.Visible(text)) {
			rt.Fatalf("the line is not among %q", code)
		}
	})
}

func TestTextStartsNoFormula(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		text := hostileText().Draw(rt, "text")
		for _, write := range []view{writeDelaysCSV, writeOrderingsCSV} {
			var out strings.Builder
			if err := buffered(&out, saturated(text), write); err != nil {
				rt.Fatal(err)
			}
			rows, err := csv.NewReader(strings.NewReader(out.String())).ReadAll()
			if err != nil {
				rt.Fatal(err)
			}
			for _, cell := range slices.Concat(rows...) {
				if strings.IndexAny(strings.TrimSpace(cell), "=+-@") == 0 {
					rt.Fatalf("cell %q", cell)
				}
			}
			if column := slices.Index(rows[0], "lines"); column >= 0 {
				var lines []string
				if err := json.Unmarshal([]byte(rows[1][column]), &lines); err != nil || lines[0] != string([]rune(text)) {
					rt.Fatalf("the lines came back as %q; error %v", lines, err)
				}
			}
		}
	})
}

func TestTextKeepsXMLAndHTMLWhole(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		text := hostileText().Draw(rt, "text")
		var report junitReport
		if err := xml.Unmarshal([]byte(render(t, JUnit, saturated(text), Style{})), &report); err != nil || report.Tests != 5 {
			rt.Fatalf("%d tests; error %v", report.Tests, err)
		}
		shape := func(text string) []string {
			var page strings.Builder
			if err := buffered(&page, saturated(text), writeHTML); err != nil {
				rt.Fatal(err)
			}
			tags, _ := elements(rt, page.String())
			return tags
		}
		if got, want := shape(text), shape("harmless"); !slices.Equal(got, want) {
			rt.Fatalf("the page's tags became\n%v\nfrom\n%v", got, want)
		}
	})
}
