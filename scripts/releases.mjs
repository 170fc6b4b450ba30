// Runs the examples, and the cases whose output depends on the release, on many builds of Node.
// usage: node scripts/releases.mjs [--all] [--trials N] [BUILD...]
// A BUILD is a version on conda-forge or the path of a binary; the default is releases.txt. --all takes every case.
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { all: { type: 'boolean' }, trials: { type: 'string', default: '3' } },
});
const inProject = (...names) => path.join(fileURLToPath(new URL('..', import.meta.url)), ...names);
const filesIn = (folder) => fs.readdirSync(folder).map((name) => path.join(folder, name));
const isProgram = (file) => /\.[cm]?js$/.test(file);

// What each Node from 18 on printed for a case. Node 10 differs in too much to tell anything.
function recordings(program) {
  const truth = program.replace(/\.\w+$/, '.truth.json');
  const byRuntime = fs.existsSync(truth) ? Object.entries(JSON.parse(fs.readFileSync(truth, 'utf8'))) : [];
  return byRuntime.filter(([runtime]) => /^node(?!10)/.test(runtime)).map(([, seen]) => seen.map(({ lines }) => lines.join('\n')).sort().join('\0'));
}

const cases = filesIn(inProject('models/testdata/cases')).flatMap(filesIn).filter(isProgram)
  .filter((program) => new Set(recordings(program)).size >= (options.all ? 1 : 2));
const examples = filesIn(inProject('programs/examples')).filter((file) => isProgram(file) && !path.basename(file).startsWith('browser-'));
const listed = fs.readFileSync(inProject('scripts/releases.txt'), 'utf8').split('\n').filter((line) => /^\d/.test(line)).map((line) => line.trim().split(' '));

for (const [build, ...libuv] of positionals.length ? positionals.map((name) => listed.find(([version]) => version === name) ?? [name]) : listed) {
  const binary = /^\d/.test(build) ? execFileSync(inProject('scripts/conda-node.sh'), [build, ...libuv], { encoding: 'utf8' }).trim() : path.resolve(build);
  // Some cases write files, and some exit with an error on purpose, so only the model's verdict counts.
  const cwd = fs.mkdtempSync(path.join(os.tmpdir(), 'evbench-releases-'));
  const run = spawnSync(inProject('bin/evbench'), ['run', ...examples, ...cases, '--runtime', `node=${binary}`, '--trials', options.trials, '--format', 'json'],
    { cwd, encoding: 'utf8', maxBuffer: 1 << 30 });
  fs.rmSync(cwd, { recursive: true });
  if (!run.stdout) throw run.error ?? new Error(run.stderr);
  const { results } = JSON.parse(run.stdout);
  const others = results.filter(({ verdict }) => verdict !== 'agrees' && verdict !== 'explained');
  console.log(`${results[0].model_release}: ${results.length - others.length} of ${results.length} agree`);
  for (const { verdict, program, error } of others) console.log(`  ${verdict ?? error}: ${path.basename(program)}`);
  // A refusal is no disagreement, and an older release lacks some of the syntax that the cases use.
  if (others.some(({ verdict, error }) => verdict !== 'unmodelled' && !/syntax error/.test(error))) process.exitCode = 1;
}
