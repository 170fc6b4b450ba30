const { env } = process;

module.exports = host.lacks(
  { EOL: '\n', tmpdir: () => (env.TMPDIR || env.TMP || env.TEMP || '/tmp').replace(/(.)\/$/, '$1'), platform: () => process.platform },
  'os',
  `arch availableParallelism constants cpus devNull endianness freemem getPriority homedir hostname loadavg machine networkInterfaces
  release setPriority totalmem type uptime userInfo version`.split(/\s+/),
);
