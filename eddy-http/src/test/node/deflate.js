// A peer for permessage-deflate. "client PORT" checks an echo server with each set of parameters.
// "server" echoes, with the parameters that the request's path gives in JSON.
const assert = require("node:assert");
const { once } = require("node:events");
const http = require("node:http");
const { WebSocket, WebSocketServer } = require("ws");

// zlib resolves a reference past the window if it lies in the same output chunk, so keep those small.
const strict = { threshold: 0, zlibInflateOptions: { chunkSize: 64 } };

async function server() {
  const listener = http.createServer().listen(0, "127.0.0.1");
  listener.on("upgrade", (request, connection, head) => {
    const perMessageDeflate = { ...strict, ...JSON.parse(decodeURIComponent(request.url.slice(1))) };
    new WebSocketServer({ noServer: true, perMessageDeflate }).handleUpgrade(request, connection, head, (socket) => {
      socket.send(socket.extensions);
      socket.on("message", (data, binary) => socket.send(data, { binary }));
    });
  });
  await once(listener, "listening");
  console.log(listener.address().port);
}

async function client(port) {
  const text = Array.from({ length: 900 }, (_, i) => `${(i % 300) * 7919}☕`).join("");
  for (const parameters of [
    {},
    { serverNoContextTakeover: true, clientNoContextTakeover: true },
    { serverMaxWindowBits: 9, clientMaxWindowBits: 9 },
    { serverMaxWindowBits: 8 },
  ]) {
    const socket = new WebSocket(`ws://127.0.0.1:${port}/`, { perMessageDeflate: { ...strict, ...parameters } });
    await once(socket, "open");
    for (const message of ["", text, "a", text, ""]) {
      socket.send(message.slice(0, 5), { fin: false });
      socket.send(message.slice(5), { fin: true });
      assert.strictEqual(`${(await once(socket, "message"))[0]}`, message);
    }
    socket.close(1000);
    console.log(socket.extensions, (await once(socket, "close"))[0]);
  }
}

({ server, client })[process.argv[2]](process.argv[3]);
