package modules

import "evbench/programs/internal/tokens"

// A Load is a require or an import in a file's text.
type Load struct {
	Method Method
	// Specifier is empty if the program computes it.
	Specifier string
	Line      int
	// Offset is where a specifier starts in the source.
	Offset int
}

// Loads lists those of one file.
func Loads(source string) []Load {
	var loads []Load
	code := tokens.Code(source)
	for i, token := range code {
		method := Import
		switch token.Text {
		case "require":
			method = Require
		case "import", "from":
		default:
			continue
		}
		argument, isCall := code[i+1:].Cut("(")
		specifier, rest, isLiteral := argument.CutLiteral()
		switch {
		case isCall && token.Text == "from", !isCall && !isLiteral:
			continue
		case isCall && !rest.StartsWith(")") && !rest.StartsWith(","):
			specifier = ""
		}
		load := Load{Method: method, Specifier: specifier, Line: token.Line}
		if isLiteral {
			load.Offset = argument[0].Offset + 1
		}
		loads = append(loads, load)
	}
	return loads
}
