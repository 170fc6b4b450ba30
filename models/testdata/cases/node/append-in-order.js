const fs = require('fs/promises'), os = require('os');
(async () => {
  const dir = await fs.mkdtemp(os.tmpdir() + '/ap-');
  const h = await fs.open(dir + '/a', 'w');
  for (const x of 'abc') await h.write(x);
  await h.close();
  await fs.appendFile(dir + '/a', 'd');
  console.log(await fs.readFile(dir + '/a', 'utf8'), await fs.readdir(dir));
  await fs.rm(dir, { recursive: true });
})().then(() => console.log('ok'));
