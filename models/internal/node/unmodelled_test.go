package node_test

import (
	"strings"
	"testing"

	"evbench/models"
	"evbench/programs"
)

// missingFrom gives what makes a program unmodelled, or "". It starts with the files d/old and d/new.
func missingFrom(t *testing.T, source string) string {
	t.Helper()
	t.Chdir(t.TempDir())
	model, err := models.Parse("node@20")
	if err != nil {
		t.Fatal(err)
	}
	const setUp = `const fs = require('fs'), done = () => {}; fs.mkdirSync('d'); fs.writeFileSync('d/old', ''); fs.writeFileSync('d/new', '');`
	predictor, err := models.Open(model, programs.FromText("test.js", "test.js", setUp+source).Program)
	if err != nil {
		t.Fatal(err)
	}
	defer predictor.Close()
	prediction, err := predictor.Predict(t.Context(), 0)
	if err != nil {
		t.Fatal(err)
	}
	if prediction.Missing == nil {
		return ""
	}
	return prediction.Missing.API
}

func TestAPromisedCallBehindLeftOverJobsIsRefused(t *testing.T) {
	const source = `fs.stat('d', () => { throw new Error() }); fs.promises.stat('d');`
	left, none := missingFrom(t, source+`process.on('uncaughtException', () => queueMicrotask(done))`), missingFrom(t, source+`process.on('uncaughtException', done)`)
	if !strings.Contains(left, "promise jobs waiting") || none != "" {
		t.Errorf("with jobs left: %q; with none: %q", left, none)
	}
}

func TestAReadThatRacesAWriteIsRefused(t *testing.T) {
	for name, test := range map[string]struct{ racy, safe string }{
		"the same file":     {`fs.writeFile('d/new', '', done); fs.readFile('d/new', done)`, `fs.writeFile('d/new', '', done); fs.readFile('d/old', done)`},
		"a rename's target": {`fs.rename('d/new', 'd/old', done); fs.statSync('d/old')`, `fs.rename('d/new', 'd/other', done); fs.statSync('d/old')`},
		"a copy's target":   {`fs.copyFile('d/new', 'd/old', done); fs.statSync('d/old')`, `fs.copyFile('d/new', 'd/old', done); fs.statSync('d/new')`},
		"a listing":         {`fs.unlink('d/old', done); fs.readdir('d', (_, names) => {})`, `fs.unlink('d/old', done); fs.readdir('d', done)`},
		"a removed tree":    {`fs.rm('d', { recursive: true }, done); fs.existsSync('d/old')`, `fs.rm('d', { recursive: true }, done); fs.existsSync('dd')`},
		"a new parent":      {`fs.mkdir('e/f', { recursive: true }, done); fs.existsSync('e')`, `fs.mkdir('d/f', { recursive: true }, done); fs.existsSync('d')`},
		"an open file":      {`const fd = fs.openSync('d/old'); fs.truncate('d/old', done); fs.fstatSync(fd)`, `const fd = fs.openSync('d/old'); fs.truncate('d/old', done); fs.closeSync(fd)`},
	} {
		t.Run(name, func(t *testing.T) {
			if got := missingFrom(t, test.racy); !strings.Contains(got, "races a write") {
				t.Errorf("the race gave %q", got)
			}
			if got := missingFrom(t, test.safe); got != "" {
				t.Errorf("the program with no race was refused for %q", got)
			}
		})
	}
}

func TestAnOverflowingBacklogIsRefused(t *testing.T) {
	const server = `const net = require('net'), server = net.createServer((socket) => socket.end()).listen({ port: 0, backlog: 1 }).unref();`
	const client = `net.connect(server.address().port, '127.0.0.1').resume();`
	if got := missingFrom(t, server+strings.Repeat(client, 2)); got != "" {
		t.Errorf("two connections were refused for %q", got)
	}
	if got := missingFrom(t, server+strings.Repeat(client, 3)); !strings.Contains(got, "backlog") {
		t.Errorf("three connections gave %q", got)
	}
}
