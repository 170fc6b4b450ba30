// ES modules. The engine links and evaluates them; anything else is imported through a facade.

const { builtinName, requireBuiltin, load, folderOf } = require('internal/modules');

const BUILTIN = 'node:';

function resolve(specifier, referrer) {
  const name = builtinName(specifier);
  return name ? BUILTIN + name : require('internal/resolve').forImport(specifier, referrer);
}

// The source of a module that exports what require gives, or undefined for a real ES module.
function facade(name) {
  let names;
  if (name.startsWith(BUILTIN)) {
    names = Object.keys(requireBuiltin(name.slice(BUILTIN.length)));
  } else if (name === host.facts.main || require('internal/resolve').formatOf(name) === 'module') {
    return undefined;
  } else {
    names = Array.from(require('internal/resolve').readText(name).matchAll(/exports\.(\w+)\s*=/g), (match) => match[1]);
  }
  names = [...new Set(names)].filter((key) => key !== 'default');
  const members = names.map((key, i) => `const v${i} = all.${key}; export { v${i} as ${key} };`);
  return `const all = import.meta.load(); export default all; ${members.join(' ')}`;
}

function fillMeta(meta, name) {
  host.lazy(meta, 'load', () => () => (name.startsWith(BUILTIN) ? requireBuiltin(name.slice(BUILTIN.length)) : load(name)));
  host.lazy(meta, 'url', () => require('url').pathToFileURL(name).href, true);
  Object.assign(meta, { filename: name, dirname: folderOf(name) });
  host.lacks(meta, 'import.meta', ['resolve', 'main']);
}

async function evaluate(name) {
  const [evaluated, namespace] = host.evaluateModule(name);
  await evaluated;
  return namespace;
}

module.exports = { resolve, facade, fillMeta, evaluate, dynamicImport: () => host.unmodelled('import()') };
