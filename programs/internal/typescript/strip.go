// Package typescript turns TypeScript into JavaScript that has the same lines and takes the same promise jobs.
package typescript

import (
	"github.com/evanw/esbuild/pkg/api"
	"github.com/go-sourcemap/sourcemap"
)

// A SyntaxError is source that is not TypeScript.
type SyntaxError struct {
	Line    int
	Message string
}

// An import whose names are all types or unused still loads its file, as it does in Node.
// Only the names go, so a type needs no "type" keyword.
const (
	dropsUnusedNames = `{"compilerOptions": {"importsNotUsedAsValues": "preserve"}}`
	keepsUnusedNames = `{"compilerOptions": {"verbatimModuleSyntax": true}}`
)

// transform lowers nothing, since ESNext has every feature and no output format is asked for.
func transform(source, config string) api.TransformResult {
	return api.Transform(source, api.TransformOptions{
		Loader: api.LoaderTS, Target: api.ESNext, Platform: api.PlatformNeutral, TsconfigRaw: config,
		Charset: api.CharsetUTF8, LegalComments: api.LegalCommentsNone,
		Sourcemap: api.SourceMapExternal, SourcesContent: api.SourcesContentExclude,
	})
}

// Strip takes the types and the comments out, and compiles enums, namespaces and parameter properties.
func Strip(source string) (string, *SyntaxError) {
	result := transform(source, dropsUnusedNames)
	if len(result.Errors) > 0 {
		bad := &SyntaxError{Message: result.Errors[0].Text}
		if at := result.Errors[0].Location; at != nil {
			bad.Line = at.Line
		}
		return "", bad
	}
	origins, err := sourcemap.Parse("", result.Map)
	if err != nil { // a file of types alone has no code to map
		return string(result.Code), nil
	}
	return onOriginalLines(wordsOf(string(result.Code), origins)), nil
}

// DropsImportedNames reports whether Strip leaves out a name that Node would look for, and miss if it is a type.
func DropsImportedNames(source string) bool {
	return string(transform(source, dropsUnusedNames).Code) != string(transform(source, keepsUnusedNames).Code)
}
