const { env } = process;

module.exports = {
  EOL: host.has('windowsPaths') ? '\r\n' : '\n',
  tmpdir: () => (env.TMPDIR || env.TMP || env.TEMP || '/tmp').replace(/(.)\/$/, '$1'),
  homedir: () => host.machineFact('homedir'),
  hostname: () => host.machineFact('hostname'),
  availableParallelism: () => Number(host.machineFact('parallelism')),
  platform: () => process.platform,
  type: () => ({ linux: 'Linux', darwin: 'Darwin', win32: 'Windows_NT' })[process.platform] ?? host.unmodelled('os.type'),
  arch: () => process.arch,
  endianness: () => 'LE',
};
