// The POSIX flavour of path.

const { validateObject, validateString } = require('internal/errors');

const onWindows = host.has('windowsPaths');

function checked(path, name = 'path') {
  // Every file call comes this way too.
  if (onWindows) host.unmodelled('paths and files on Windows');
  validateString(path, name);
  return path;
}

const isAbsolute = (path) => checked(path).startsWith('/');

// The names along a path, with '.' and '..' worked out.
function segments(path) {
  const names = [];
  for (const name of path.split('/')) {
    if (name === '' || name === '.') continue;
    if (name !== '..') names.push(name);
    else if (names.length > 0 && names.at(-1) !== '..') names.pop();
    else if (!isAbsolute(path)) names.push(name);
  }
  return names;
}

function normalize(path) {
  const root = isAbsolute(path) ? '/' : '';
  const body = segments(path).join('/') || (root ? '' : '.');
  return root + body + (body && path.endsWith('/') ? '/' : '');
}

const join = (...paths) => normalize(paths.filter((path) => checked(path)).join('/'));

function resolve(...paths) {
  const start = paths.findLastIndex((path, i) => checked(path, `paths[${i}]`).startsWith('/'));
  return `/${segments((start < 0 ? [process.cwd(), ...paths] : paths.slice(start)).join('/')).join('/')}`;
}

function relative(from, to) {
  const [here, there] = [checked(from, 'from'), checked(to, 'to')].map((path) => segments(resolve(path)));
  let shared = 0;
  while (shared < here.length && here[shared] === there[shared]) shared++;
  return [...here.slice(shared).fill('..'), ...there.slice(shared)].join('/');
}

function parse(path) {
  const root = isAbsolute(path) ? '/' : '';
  const trimmed = path.replace(/\/+$/, '');
  const slash = trimmed.lastIndexOf('/');
  const base = trimmed.slice(slash + 1);
  const dot = base.lastIndexOf('.');
  const name = dot > 0 && base !== '..' ? base.slice(0, dot) : base;
  return { root, dir: slash > 0 ? trimmed.slice(0, slash) : root, base, ext: base.slice(name.length), name };
}

function format(parts) {
  validateObject(parts, 'pathObject');
  const dir = parts.dir || parts.root || '';
  const dot = parts.ext && parts.ext[0] !== '.' && host.has('pathFormatAddsDot') ? '.' : '';
  const base = parts.base || `${parts.name || ''}${dot}${parts.ext || ''}`;
  return !dir || dir === parts.root ? dir + base : `${dir}/${base}`;
}

function basename(path, suffix) {
  if (suffix !== undefined) validateString(suffix, 'suffix');
  const { base } = parse(path);
  if (suffix === path) return '';
  return suffix && base !== suffix && base.endsWith(suffix) ? base.slice(0, -suffix.length) : base;
}

Object.assign(exports, {
  sep: onWindows ? '\\' : '/', delimiter: onWindows ? ';' : ':', posix: exports, isAbsolute, normalize, join, resolve, relative, parse, format, basename,
  dirname: (path) => (/^\/\/[^/]+\/*$/.test(path) ? '//' : parse(path).dir || '.'),
  extname: (path) => parse(path).ext,
  toNamespacedPath: (path) => path,
});
