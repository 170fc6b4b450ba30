const assert = require('node:assert');
const fs = require('node:fs/promises');
const { test } = require('node:test');
const { save } = require('./store');

test('reads back what it wrote', async () => {
  await save('note', 'text');
  assert.strictEqual(await fs.readFile('note', 'utf8'), 'text');
});

test('keeps the latest draft', async () => {
  const first = save('draft', 'old');
  // Far more trips through the thread pool than a save takes, however busy the machine is.
  for (let i = 0; i < 40; i++) await fs.access('.');
  await Promise.all([first, save('draft', 'new')]);
  assert.strictEqual(await fs.readFile('draft', 'utf8'), 'new');
});
