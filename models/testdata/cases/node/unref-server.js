const server = require('net').createServer().listen(0, () => console.log('listening'));
server.unref();
process.on('beforeExit', () => console.log('beforeExit'));
process.on('exit', () => console.log('exit'));
