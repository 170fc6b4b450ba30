package programs

import "embed"

//go:embed examples
var examples embed.FS

// Examples loads the embedded examples.
func Examples() []Input {
	entries, _ := examples.ReadDir("examples") // it is embedded
	inputs := make([]Input, len(entries))
	for i, entry := range entries {
		source, _ := examples.ReadFile("examples/" + entry.Name())
		inputs[i] = FromText(entry.Name(), entry.Name(), string(source))
		inputs[i].Gathered = true
	}
	return inputs
}
