const fs = require('fs'), os = require('os'), path = require('path');
fs.mkdtemp(path.join(os.tmpdir(), 'at-'), (e, dir) => {
  const tmp = path.join(dir, 't'), dst = path.join(dir, 'd');
  fs.open(tmp, 'wx', 0o600, (e, fd) => fs.write(fd, 'data', (e, n) => { console.log('wrote', n);
    fs.fsync(fd, () => fs.close(fd, () => fs.rename(tmp, dst, () => { console.log(fs.existsSync(tmp), fs.readFileSync(dst)); fs.rmSync(dir, { recursive: true }); }))); }));
});
