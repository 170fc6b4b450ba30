package node

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"evbench/drivers"
)

func stress(t testing.TB, d *Driver, job drivers.Job) []drivers.Trial {
	t.Helper()
	var trials []drivers.Trial
	if err := d.Stress(t.Context(), job, 1, func(trial drivers.Trial) { trials = append(trials, trial) }); err != nil {
		t.Fatal(err)
	}
	expect(t, "trials", len(trials), job.Trials)
	return trials
}

// summary lists the distinct outputs, and counts the processes by their origins.
func summary(trials []drivers.Trial) (outputs string, processes int) {
	seen, origins := map[string]bool{}, map[int64]bool{}
	for _, trial := range trials {
		seen[printed(trial)], origins[trial.Origin.UnixMilli()] = true, true
	}
	return strings.Join(slices.Sorted(maps.Keys(seen)), " or "), len(origins)
}

func TestStressFindsBothOrdersInFewProcesses(t *testing.T) {
	t.Parallel()
	job := newJob(t, "main.js", `
		console.log(require('./counter')(), require.main === module);
		console.error('aside');
		setTimeout(() => console.log('timer'), 0);
		setImmediate(() => console.log('immediate'));
		Math.random();`)
	addFile(t, job, "counter.js", "let count = 0; module.exports = () => ++count;")
	job.Trials = 200
	trials := stress(t, newDriver(t), job)
	outputs, processes := summary(trials)
	expect(t, "outputs", outputs, "1 true|immediate|timer or 1 true|timer|immediate")
	expect(t, "shared", processes < job.Trials/2, true)
	last := trials[len(trials)-1]
	expect(t, "record", strings.HasPrefix(outline(last.Marks), "(script0 . +timer0 +immediate0 ("), true)
	expect(t, "draws", len(last.Draws), 1)
	expect(t, "stderr", trials[0].Stderr, "aside\n")
}

func TestStressKeepsTheMainScriptsPlace(t *testing.T) {
	t.Parallel()
	job := newJob(t, "main.js", `
		Promise.resolve().then(() => console.log('promise'));
		process.nextTick(() => console.log('tick'));
		setImmediate(() => console.log('immediate'));
		setTimeout(() => console.log('timer'), 1);
		for (const end = Date.now() + 10; Date.now() < end;);`)
	job.Trials = 30
	outputs, _ := summary(stress(t, newDriver(t), job))
	expect(t, "outputs", outputs, "tick|promise|timer|immediate")
}

func TestStressLeaksNothingBetweenTrials(t *testing.T) {
	t.Parallel()
	d := newDriver(t)
	for name, source := range map[string]string{
		"global.js":    `console.log(typeof leak); leak = 1;`,
		"prototype.js": `console.log(typeof [].extra); Array.prototype.extra = 1;`,
		"patched.js":   `console.log(Math.abs(-1)); Math.abs = () => 0;`,
		"timer.js":     `console.log(setTimeout.name); setTimeout = function other() {};`,
		"module.js":    `const fs = require('fs'); console.log(typeof fs.extra); fs.extra = 1;`,
		"log.js":       `const { log } = console; console.log = (text) => log('>', text); console.log('a');`,
		"count.js":     `console.count();`,
		"listener.js":  `process.on('exit', () => console.log('bye'));`,
		"hidden.js":    `const p = [process][0]; p.on('exit', () => console.log('bye'));`,
		"unref.js":     `setImmediate(() => console.log('never'))['un' + 'ref'](); console.log('end');`,
		"number.js":    `console.log(+setTimeout(() => {}));`,
		"throws.js":    `console.log('a'); setTimeout(() => { throw new Error(); });`,
		"esm.mjs":      `process.nextTick(() => console.log('tick')); await 0; console.log('promise');`,
	} {
		t.Run(name, func(t *testing.T) {
			job := newJob(t, name, source)
			job.Trials = 3
			trials := stress(t, d, job)
			outputs, _ := summary(trials)
			output, exit := plain(t, d, job.Program.Path)
			expect(t, "outputs", outputs, output)
			expect(t, "exit code", trials[2].Exit, exit)
		})
	}
}
