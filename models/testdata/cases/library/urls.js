const url = require('url');
const querystring = require('querystring');

process.removeAllListeners('warning');
for (const text of ['/a/b?x=1&x=2&y', '/a"b?c', '/a b#c', 'a/b', '?q', '', 'http://User:p%40ss@Example.com:81', 'http://[::1]/a?b=c d#e', 'HTTPS://a.b?x']) {
  console.log(JSON.stringify(url.parse(text)), JSON.stringify(url.parse(text, true).query));
}
console.log(url.format({ protocol: 'http', hostname: '::1', port: 8, pathname: 'a?b', query: { c: [1, 2] }, hash: 'd' }), url.format({ pathname: '/a', search: 'b' }));
console.log(querystring.parse('a=1&a=2&a=3&&b=+%41&c&=d&e=f=g'), querystring.stringify({ a: [1, 'b c'], d: null, e: [], f: "!'é" }));
const address = new URL('http://us"er:pa^ss@localhost:80/a?b=1&c=2+3&b=^|4#h');
console.log(address.href, address.username, [...address.searchParams], address.searchParams.getAll('b'));
address.searchParams.set('b', "x y~'");
address.searchParams.append('a', 'é');
address.searchParams.sort();
Object.assign(address, { port: 8080, pathname: 'p q?/../r#', hash: '', hostname: 'Other' });
console.log(`${address}`, { ...url.urlToHttpOptions(address) }.auth);
const other = Object.assign(new URL('http://a'), { search: 'z=#1' });
console.log(other.search, other.searchParams.get('z'), `${new URLSearchParams({ a: 1, 'b c': '&' })}`, new URL('http://[::1]:9/').host);
