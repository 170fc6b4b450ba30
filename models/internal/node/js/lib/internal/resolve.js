// Where a specifier leads, and what kind of file is there.

const { resolve, join, extname, dirname, isAbsolute } = require('path');
const { coded } = require('internal/errors');

const isFile = (path) => host.file('size', path) >= 0;
const isLocal = (specifier) => /^\.\.?(\/|$)/.test(specifier) || isAbsolute(specifier);
const readText = (path) => require('buffer').Buffer.from(host.file('read', path)).toString().replace(/^\uFEFF/, '');
const readJSON = (path) => JSON.parse(readText(path));

function packageType(folder) {
  const manifest = join(folder, 'package.json');
  if (isFile(manifest)) return readJSON(manifest).type;
  return dirname(folder) === folder ? undefined : packageType(dirname(folder));
}

function formatOf(path) {
  const byExtension = { '.json': 'json', '.mjs': 'module', '.cjs': 'commonjs' }[extname(path)];
  if (byExtension) return byExtension;
  if (/\.([cm]?ts|node)$/.test(path)) host.unmodelled(`loading a ${extname(path)} file`);
  const looksLikeModule = () => host.has('detectsModules') && /^\s*(export\s|import\s*[\w{*'"])/m.test(readText(path));
  return packageType(dirname(path)) ?? (looksLikeModule() ? 'module' : 'commonjs');
}

function localPath(specifier, parent) {
  if (!isLocal(specifier)) host.unmodelledWord(`the package ${specifier}`, specifier);
  return resolve(dirname(parent), specifier);
}

function forRequire(specifier, parent) {
  const tooNew = /^(fs|timers|stream)\/(promises|consumers)$/.test(specifier);
  if (tooNew) throw Object.assign(new Error(`Cannot find module '${specifier}'`), { code: 'MODULE_NOT_FOUND' });
  const path = localPath(specifier, parent);
  const asFile = (base) => [base, `${base}.js`, `${base}.json`, join(base, 'index.js'), join(base, 'index.json')].find(isFile);
  const manifest = join(path, 'package.json');
  const main = !isFile(path) && isFile(manifest) && readJSON(manifest).main;
  const found = main && asFile(resolve(path, main)) || asFile(path);
  if (found) return found;
  throw Object.assign(new Error(`Cannot find module '${specifier}'\nRequire stack:\n- ${parent}`), { code: 'MODULE_NOT_FOUND', requireStack: [parent] });
}

function forImport(specifier, parent) {
  if (/[?#]|^data:/.test(specifier)) host.unmodelled('an import with a query or a data: URL');
  const path = localPath(specifier.startsWith('file:') ? require('url').fileURLToPath(specifier) : specifier, parent);
  if (isFile(path)) return path;
  throw coded(Error, 'ERR_MODULE_NOT_FOUND', `Cannot find module '${path}' imported from ${parent}`);
}

module.exports = { forRequire, forImport, formatOf, readJSON };
