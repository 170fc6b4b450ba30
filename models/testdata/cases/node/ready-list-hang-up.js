const net=require('net');let it=0;const out=[],all=[];const L=(s)=>out.push(it+':'+s);
(function f(){if(++it<16)setImmediate(f);else{console.log(out.join(' '));process.exit()}})();
const P=[new MessageChannel,new MessageChannel].flatMap(c=>[c.port1,c.port2]);
P[0].on('close',()=>L('pc0'));
P[1].on('close',()=>L('pc1'));P[1].on('message',m=>L('p1m'+m));P[1].once('message',()=>{P[0].close();P[3].postMessage(3)});
P[2].on('close',()=>L('pc2'));P[2].on('message',m=>L('p2m'+m));P[2].once('message',()=>{P[1].close();P[2].postMessage(9)});
P[3].on('close',()=>L('pc3'));P[3].on('message',m=>L('p3m'+m));P[3].once('message',()=>{P[3].postMessage(13);P[0].postMessage(15)});
const w=(n,s)=>{s.setNoDelay(true);for(const e of['connect','data','end','finish','close','error'])s.on(e,(x)=>L(n+e+(x?.code??x??'')))};
let k=0;const s=net.createServer({allowHalfOpen:false},p=>{const n='S'+k++;L(n);w(n,p);p.once('data',()=>{p.destroy()});p.once('end',()=>{p.end('e29',()=>L('endcb'))});p.once('finish',()=>{});P[0].postMessage(48);}).listen(0,'127.0.0.1',()=>{const port=s.address().port;
{const a=net.connect({port,host:'127.0.0.1',allowHalfOpen:true},()=>{a.end()});w('A',a);a.once('data',()=>{process.nextTick(L,'t65')});a.once('finish',()=>{process.nextTick(L,'t73')});}
{const a=net.connect({port,host:'127.0.0.1',allowHalfOpen:true},()=>{process.nextTick(L,'t81')});w('B',a);a.once('data',()=>{a.end('e85',()=>L('endcb'))});a.once('finish',()=>{a.write('w90')});}
P[3].postMessage(98)});
