import { randomBytes, createHash, randomUUID } from 'node:crypto';
import { promisify } from 'node:util';
const token = await promisify(randomBytes)(32);
console.log(token.length, token.toString('base64').length, randomUUID().length);
console.log(createHash('sha256').update('abc').digest('base64'));
