const fs = require('node:fs/promises');

let saves = 0;

// Two saves are not ordered: the last rename wins.
exports.save = async (file, text) => {
  const draft = `${file}.${saves++}`;
  await fs.writeFile(draft, text);
  await fs.rename(draft, file);
};
