const fs = require('fs');
const path = require('path');
const { promisify } = require('util');

const folder = fs.mkdtempSync(path.join(require('os').tmpdir(), 'details-'));
const [one, two] = ['one', 'two'].map((name) => path.join(folder, name));
const outcome = (promise) => promise.then(() => 'ok', (error) => error.code);

(async () => {
  fs.writeFileSync(one, new Uint16Array([0x6261, 0x6463]));
  console.log(await outcome(fs.promises.access(one, fs.constants.W_OK)), await outcome(fs.promises.access(one, fs.constants.X_OK)));
  for (let i = 0; i < 2; i++) console.log(await outcome(fs.promises.copyFile(one, two, fs.constants.COPYFILE_EXCL)));
  await fs.promises.truncate(two, 3);
  console.log(fs.readFileSync(two, { encoding: 'utf8', flag: 'r' }), await promisify(fs.exists)(two));
  for (const entry of fs.readdirSync(folder, { withFileTypes: true })) console.log(entry.name, entry.parentPath === folder, entry.isFIFO());
  console.log(fs.statSync(__filename).mtimeMs === (await fs.promises.stat(__filename)).mtimeMs);
  fs.rmSync(folder, { recursive: true });
})();
