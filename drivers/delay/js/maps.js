// Source maps of the project's files, which test runners and loaders compile in memory.
const { readFileSync } = require('fs');
const path = require('path');
const vm = require('vm');
const { interceptPublic } = require('./bindings');

const MARK = '//# sourceMappingURL=';
const compiled = new Map();

function remember(code, options) {
  const file = typeof options === 'string' ? options : options?.filename;
  if (typeof code !== 'string' || typeof file !== 'string' || file.includes('node_modules')) return;
  compiled.set(file, mapAddress(code));
}

function mapAddress(code) {
  const at = code.lastIndexOf(MARK);
  return at < 0 ? '' : /^\S*/.exec(code.slice(at + MARK.length))[0];
}

// watchCompilers covers require hooks (ts-node, Babel), Jest and Vitest, in that order.
function watchCompilers() {
  const watch = (owner, name, optionsAt) => interceptPublic(owner, name, (_, args, real) => {
    remember(args[0], args[optionsAt]);
    return real();
  });
  watch(require.Module.prototype, '_compile', 1);
  watch(vm, 'compileFunction', 2);
  vm.Script = new Proxy(vm.Script, {
    construct(Script, args, target) {
      remember(args[0], args[1]);
      return Reflect.construct(Script, args, target);
    },
  });
  watch(vm, 'runInThisContext', 1);
}

function readMap(file, address) {
  if (address.startsWith('data:')) {
    return { folder: path.dirname(file), text: Buffer.from(address.slice(address.indexOf(',') + 1), 'base64') };
  }
  const mapFile = path.resolve(path.dirname(file), address);
  return { folder: path.dirname(mapFile), text: readFileSync(mapFile) };
}

const toPath = (name) => (name.startsWith('file:') ? require('url').fileURLToPath(name) : name);

// mapperFor gives a function from a compiled line and column to the source's file and line, or null if there is no map.
// The name is the one in stack frames, which for an ES module is a URL.
function mapperFor(name, file) {
  try {
    let folder = path.dirname(file);
    // Only Node itself sees what an ES module loader such as tsx compiles.
    let map = process.sourceMapsEnabled !== false && !compiled.has(name) ? require('module').findSourceMap(name) : undefined;
    if (!map) {
      const address = compiled.get(name) ?? mapAddress(readFileSync(file, 'utf8'));
      if (!address) return null;
      const found = readMap(file, address);
      folder = found.folder;
      map = new (require('module').SourceMap)(JSON.parse(found.text));
    }
    return (line, column) => {
      const { originalSource, originalLine } = map.findEntry(line - 1, column - 1);
      return originalSource ? [path.resolve(folder, toPath(originalSource)), originalLine + 1] : [file, line];
    };
  } catch {
    return null; // A missing or damaged map leaves the compiled lines, as it does in Node's own stack traces.
  }
}

module.exports = { mapperFor, toPath, watchCompilers };
