package browser_test

import (
	"os"
	"slices"
	"strings"
	"testing"
)

// testdata/dom.txt has one snippet on a line. The next line has what Chromium 156 printed for it, or what the model refuses.
func TestTheDOMIsRightOrRefused(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes a second or more")
	}
	const before = "const div = document.body.appendChild(document.createElement('div'));\ntry { "
	const after = " } catch (error) { log(`${error.name}: ${error.message}`) }"
	table, err := os.ReadFile("testdata/dom.txt")
	if err != nil {
		t.Fatal(err)
	}
	for row := range slices.Chunk(slices.Collect(strings.Lines(string(table))), 2) {
		source := strings.TrimSpace(row[0])
		prediction := predict(t, script(before+source+after))
		var got []string
		for _, ordering := range prediction.Orderings {
			got = append(got, strings.TrimSpace("prints "+strings.Join(ordering.Lines, " | ")))
		}
		if missing := prediction.Missing; missing != nil && missing.Line == 2 {
			got = append(got, "refused "+missing.API)
		}
		if want := strings.TrimSpace(row[1]); !slices.Equal(got, []string{want}) {
			t.Errorf("%s\n got %q\nwant %q", source, got, want)
		}
	}
}
