const { TextDecoder } = require('internal/text');

async function text(stream) {
  const decoder = new TextDecoder();
  let whole = '';
  for await (const chunk of stream) whole += typeof chunk === 'string' ? chunk : decoder.decode(chunk, { stream: true });
  return whole + decoder.decode();
}

const json = async (stream) => JSON.parse(await text(stream));

module.exports = { text, json };
