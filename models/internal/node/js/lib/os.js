const { env } = process;

module.exports = { EOL: host.has('windowsPaths') ? '\r\n' : '\n', tmpdir: () => (env.TMPDIR || env.TMP || env.TEMP || '/tmp').replace(/(.)\/$/, '$1'), platform: () => process.platform, arch: () => process.arch, endianness: () => 'LE' };
