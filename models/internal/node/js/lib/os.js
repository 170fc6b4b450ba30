const { env } = process;

module.exports = {
  EOL: host.has('windowsPaths') ? '\r\n' : '\n',
  tmpdir: () => (env.TMPDIR || env.TMP || env.TEMP || '/tmp').replace(/(.)\/$/, '$1'),
  homedir: () => host.machineFact('homedir'),
  hostname: () => host.machineFact('hostname'),
  availableParallelism: () => Number(host.machineFact('parallelism')),
  cpus: () => Array.from({ length: Number(host.machineFact('processors')) }, () => new Proxy({}, { get: () => host.unmodelled('the details of os.cpus') })),
  platform: () => process.platform,
  type: () => ({ linux: 'Linux', darwin: 'Darwin', win32: 'Windows_NT' })[process.platform] ?? host.unmodelled('os.type'),
  arch: () => process.arch,
  endianness: () => 'LE',
};
