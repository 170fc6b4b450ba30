// Gives Node the JavaScript of TypeScript files that it cannot run itself.
// Hooks from module.register would not do: they run on another thread, so every import would take turns of the loop.
const { Module } = require;
const settings = require('./settings');

const { stripped } = settings;
const EXTENSIONS = ['.ts', '.mts', '.cts'];
const fileAt = (url) => (url.startsWith('file:') ? stripped[require('url').fileURLToPath(url)] : undefined);

function detect(code) {
  try {
    new Function('exports', 'require', 'module', '__filename', '__dirname', code);
    return 'commonjs';
  } catch {
    return 'module';
  }
}

function hookLoading() {
  Module.registerHooks({
    load(url, context, next) {
      const file = fileAt(url);
      return file ? { format: file.format, source: file.code, shortCircuit: true } : next(url, context);
    },
  });
}

// The real loader still reads each file, so an import takes the same steps as that of JavaScript.
function patchImport() {
  const { extensionFormatMap } = require('internal/modules/esm/formats');
  const { translators } = require('internal/modules/esm/translators');
  for (const extension of EXTENSIONS) extensionFormatMap[extension] = 'module';
  const translate = translators.get('module');
  translators.set('module', function (url, source, ...rest) {
    const file = fileAt(url);
    if (file && file.format === 'commonjs') return translators.get('commonjs').call(this, url, undefined, ...rest);
    return translate.call(this, url, file ? file.code : source, ...rest);
  });
}

function patchRequire() {
  const load = Module._extensions['.js'];
  Module._extensions['.js'] = function (module, path) {
    const file = stripped[path];
    return file ? module._compile(file.code, path, file.format) : load.call(this, module, path);
  };
}

// Node picks the loader of the main file by ".mjs". See lib/internal/modules/run_main.js.
function patchMain() {
  const importMain = (loader) => loader.import(require('url').pathToFileURL(settings.main).href, undefined, Object.create(null), true);
  const { runEntryPointWithESMLoader, handleMainPromise } = require('internal/modules/run_main');
  Module.runMain = () => {
    if (runEntryPointWithESMLoader) runEntryPointWithESMLoader(importMain);
    else handleMainPromise(require('internal/process/esm_loader').loadESM(importMain));
  };
}

function install() {
  for (const file of Object.values(stripped)) if (file.format === 'ambiguous') file.format = detect(file.code);
  // These hooks make import() read its files at once. Node 22.15 to 22.17 has them, but reads through the thread pool without.
  if (Module.registerHooks && !/^22\.1[5-7]\./.test(process.versions.node)) {
    hookLoading();
    return;
  }
  patchRequire();
  if (parseInt(process.versions.node, 10) >= 18) patchImport();
  if (settings.module && settings.main in stripped) patchMain();
}

module.exports = { install };
