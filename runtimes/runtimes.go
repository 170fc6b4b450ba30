// Package runtimes is the one list of the runtimes that evbench knows.
package runtimes

import (
	"fmt"
	"strings"
)

// A Kind names a runtime, as users write it.
type Kind string

// The kinds.
const (
	Node    Kind = "node"
	Chrome  Kind = "chrome"
	Deno    Kind = "deno"
	Bun     Kind = "bun"
	Firefox Kind = "firefox"
)

// A Description is what evbench knows of a runtime before it has found one.
type Description struct {
	Kind Kind
	// Family is the runtime whose programs it runs and whose model it is held against: Node or Chrome.
	Family Kind
	// OnlyIfNamed keeps it out of benchmarks that name no runtime.
	OnlyIfNamed bool
	// VersionPattern matches the first line that --version prints, with the version as its group.
	VersionPattern string
	// Binaries lists where to look on a system, best first: names on PATH, then whole paths.
	Binaries func(goos string) []string
	// Install completes "install it …" for each GOOS, and for any other under "".
	Install map[string]string
}

const threeNumbers = `(\d+\.\d+\.\d+\S*)`

// All is in the order in which results are shown.
var All = []Description{
	{
		Kind: Node, Family: Node, VersionPattern: `^v` + threeNumbers + `$`, Binaries: nodeBinaries,
		Install: map[string]string{
			"darwin": "with `brew install node`", "windows": "with `winget install OpenJS.NodeJS.LTS`",
			"": "with `sudo apt-get install nodejs` or from https://nodejs.org",
		},
	},
	{
		Kind: Chrome, Family: Chrome, VersionPattern: `(?i)(?:chrom|edge|brave).*?\b(\d+\.\d+\.\d+\.\d+)`, Binaries: chromeBinaries,
		Install: map[string]string{
			"darwin": "with `brew install --cask google-chrome`", "windows": "with `winget install Google.Chrome`",
			"": "with `sudo apt-get install chromium` or from https://www.google.com/chrome",
		},
	},
	{
		Kind: Deno, Family: Node, VersionPattern: `^deno ` + threeNumbers, Binaries: selfInstalled("deno"),
		Install: map[string]string{"": "from https://deno.com"},
	},
	{
		Kind: Bun, Family: Node, VersionPattern: `^` + threeNumbers + `$`, Binaries: selfInstalled("bun"),
		Install: map[string]string{"": "from https://bun.sh"},
	},
	{
		Kind: Firefox, Family: Chrome, OnlyIfNamed: true, VersionPattern: `Firefox (\d+\.\d+\S*)`, Binaries: firefoxBinaries,
		Install: map[string]string{
			"darwin": "with `brew install --cask firefox`", "windows": "with `winget install Mozilla.Firefox`",
			"": "with `sudo apt-get install firefox-esr` or from https://www.firefox.com",
		},
	},
}

// Describe fails for a name that is no runtime's.
func (k Kind) Describe() (Description, error) {
	for _, description := range All {
		if description.Kind == k {
			return description, nil
		}
	}
	names := Names()
	last := len(names) - 1
	return Description{}, fmt.Errorf("unknown runtime %q: use %s or %s", k, strings.Join(names[:last], ", "), names[last])
}

// Family is empty for an unknown kind.
func (k Kind) Family() Kind {
	description, _ := k.Describe()
	return description.Family
}

// Names lists every kind.
func Names() []string {
	names := make([]string, len(All))
	for i, description := range All {
		names[i] = string(description.Kind)
	}
	return names
}

// Split reads KIND or KIND=PATH.
func Split(spec string) (kind Kind, path string) {
	name, path, _ := strings.Cut(spec, "=")
	return Kind(name), path
}
