// Prints models/internal/node/names/names.txt, from real builds of Node.
// usage: node tools/names/merge.js NODE_BINARY...
'use strict';

const { execFileSync } = require('child_process');
const path = require('path');

const describe = (binary) => JSON.parse(execFileSync(binary, ['--no-warnings', path.join(__dirname, 'describe.js')], { env: {}, maxBuffer: 1 << 26 }));
const builds = process.argv.slice(2).map(describe).sort((a, b) => a.version.localeCompare(b.version, 'en', { numeric: true }));

// For each owner, the builds that have each member, a bit for each.
const owners = new Map();
builds.forEach(({ records }, index) => {
  for (const [owner, members] of Object.entries(records)) {
    if (!owners.has(owner)) owners.set(owner, new Map());
    const found = owners.get(owner);
    for (const [name, kind] of Object.entries(members)) found.set(`${name} ${kind}`, (found.get(`${name} ${kind}`) ?? 0n) | 1n << BigInt(index));
  }
});

const lines = [];
for (const [owner, members] of owners) {
  for (const bits of new Set(members.values())) {
    lines.push([owner, bits.toString(16), ...[...members.keys()].filter((member) => members.get(member) === bits)].join('\t'));
  }
}
console.log(['', ...builds.map(({ version }) => version)].join('\t'));
console.log(lines.sort().join('\n'));
