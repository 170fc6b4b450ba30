package node_test

import (
	"strings"
	"testing"

	"evbench/models"
	"evbench/programs"
)

func TestWhatTheModelLacksIsRefusedWithItsNameAndLine(t *testing.T) {
	model, err := models.Parse("node@24")
	if err != nil {
		t.Fatal(err)
	}
	for source, want := range map[string]string{
		`require('fs').cpSync('a', 'b')`:                               "fs.cpSync",
		`require('fs')['cp' + 'Sync']('a', 'b')`:                       "fs.cpSync",
		`require('fs/promises').opendir('.')`:                          "fs.promises.opendir",
		`require('node:test')('name')`:                                 "node:test",
		`new (class extends require('worker_threads').Worker {})('a')`: "worker_threads.Worker",
		`require('zlib').createGzip()`:                                 "zlib.createGzip",
		`new Blob([])`:                                                 "Blob",
		`navigator.language`:                                           "navigator.language",
		`process.ppid`:                                                 "process.ppid",
		`/^[0-9a-f-]+$/.test(crypto.randomUUID())`:                     "the value of random bytes",
		`require("diagnostics_channel").subscribe("http.client.request.start", () => {})`: "the diagnostics channel",
		`JSON.stringify(process.features)`:                                                "process.features.",
		`setTimeout(() => {})._idleStart`:                                                 "Timeout._idleStart",
		`setTimeout(() => {})._repeat = 1`:                                                "Timeout._repeat",
		`new (require('stream').Writable)()._writableState.writecb`:                       "WritableState.writecb",
		`new (require('net').Socket)()._writeGeneric = () => {}`:                          "setting net.Socket._writeGeneric",
		`require('buffer').INSPECT_MAX_BYTES = 2`:                                         "setting buffer.INSPECT_MAX_BYTES",
		`require('stream').Readable.from([]).pipe(require('crypto').createHash('md5'))`:   "crypto.Hash.on",
		`console.log(require('os'))`:                                                      "printing os",
		`console.log(require('net').createServer())`:                                      "printing net.Server",
		`require('net').connect({ port: 1, localPort: 2 })`:                               "the option localPort",
		`Buffer.alloc(1).fill(null)`:                                                      "with these arguments",
		`if (require) Date() = 1`:                                                         "assigning to a call",
		`setTimeout(require('fs').cpSync)`:                                                "fs.cpSync",
	} {
		predictor, err := models.Open(model, programs.FromText("test.js", "test.js", "\n"+source).Program)
		if err != nil {
			t.Fatalf("%s: %v", source, err)
		}
		prediction, err := predictor.Predict(t.Context(), 0)
		predictor.Close()
		if err != nil {
			t.Fatal(err)
		}
		if missing := prediction.Missing; missing == nil || !strings.Contains(missing.API, want) || missing.Line != 2 {
			t.Errorf("%s: got %+v, want %s on line 2", source, missing, want)
		}
	}
}
