const net=require('net');let it=0,out=[];const L=(s)=>out.push(it+':'+s);
let im;(function f(){it++; if(it<40) setImmediate(f)})();
process.on('exit',()=>console.log(out.join(' ')));
const w=(n,s)=>{for(const e of['connect','data','end','finish','close','error'])s.on(e,(x)=>L(n+e+(x?.code??'')))};
let k=0,c=0;const s=net.createServer(p=>{const n='S'+k++;L(n);w(n,p);p.write('x')}).listen(0,'127.0.0.1',()=>{const port=s.address().port;
for(const n of['A','B']){const a=net.connect(port,'127.0.0.1');w(n,a);a.once('data',()=>a.end('y'));a.on('close',()=>{if(++c==2){s.close();w('R',net.connect(port,'127.0.0.1'))}})}});
