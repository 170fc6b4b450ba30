// What querystring and URLSearchParams share.

function unescape(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return host.unmodelled('a query with a broken escape');
  }
}

// Gives the decoded name and value of each field.
function fieldsOf(query, separator = '&', equals = '=') {
  return query.split(separator).filter(Boolean).map((field) => {
    const at = field.includes(equals) ? field.indexOf(equals) : field.length;
    return [field.slice(0, at), field.slice(at + equals.length)].map((part) => unescape(part.replaceAll('+', ' ')));
  });
}

module.exports = { fieldsOf, unescape };
