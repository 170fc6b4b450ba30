// Paths and file URLs convert both ways.
import path from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';

console.log(path.basename(fileURLToPath(import.meta.url)), path.join('a', '../..', 'b/'), path.relative('/a/b', '/a/c/d'));
console.log(path.parse('/x/y.tar.gz'), path.format({ name: 'a', ext: 'txt' }));
console.log(pathToFileURL('/my files/笔记#1').href, new URL('../c?q=1', 'http://example.com:80/a/b/').href);
