// A proxy in front of one server, which can change requests' paths and the text of answers, and can go down.

import { once } from "node:events";
import { createServer, request } from "node:http";
import { connect } from "node:net";
import { buffer } from "node:stream/consumers";

/** @import { IncomingMessage, ServerResponse } from "node:http" */
/** @import { Duplex } from "node:stream" */

/**
 * It works both as a reverse proxy and as a browser's proxy. Whatever host is asked for, it connects only to `server`.
 * @param {import("./scope.js").Scope} scope
 * @param {{ port: number }} server
 */
export async function startRewritingProxy(scope, server) {
  const proxy = {
    port: 0,
    /** While this is set, every connection is cut. */
    isDown: false,
    /** Gives the path to ask the server for. @param {string} path */
    rewritePath: (path) => path,
    /** Changes a page or a script. @param {string} text */
    rewriteText: (text) => text,
    /** Answers in the server's place if it gives a text. @type {(path: string, body: string) => string | undefined} */
    answer: () => undefined,
  };

  /** @type {(asked: IncomingMessage, reply: ServerResponse) => Promise<unknown>} */
  async function forward(asked, reply) {
    if (proxy.isDown) return reply.destroy();
    const [path, body] = [String(asked.url).replace(/^http:\/\/[^/]+/, ""), await buffer(asked)];
    const own = proxy.answer(path, body.toString());
    if (own !== undefined) return reply.writeHead(200, { "content-type": "text/javascript" }).end(own);
    const headers = { ...asked.headers, "accept-encoding": "identity", "if-none-match": "" };
    const asking = request({ host: "127.0.0.1", port: server.port, method: asked.method, path: proxy.rewritePath(path), headers });
    const [answer] = /** @type {[IncomingMessage]} */ (await once(asking.end(body), "response"));
    const bytes = await buffer(answer);
    delete answer.headers["content-length"];
    const isText = answer.headers["content-type"]?.startsWith("text/");
    reply.writeHead(Number(answer.statusCode), answer.headers).end(isText ? proxy.rewriteText(bytes.toString()) : bytes);
  }

  /** @param {Duplex} browser */
  function tunnel(browser) {
    const upstream = connect(server.port, "127.0.0.1");
    for (const [one, other] of [[browser, upstream], [upstream, browser]]) {
      one.on("error", () => {}).on("close", () => other.destroy()).pipe(other);
    }
    return upstream;
  }

  const listener = createServer((asked, reply) => forward(asked, reply).catch(() => reply.destroy()));
  listener.on("connect", (_, browser) => {
    browser.write("HTTP/1.1 200 OK\r\n\r\n");
    tunnel(browser);
  });
  listener.on("upgrade", ({ url, headers }, browser) => {
    if (proxy.isDown) return void browser.destroy();
    const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
    tunnel(browser).write(`GET ${proxy.rewritePath(String(url))} HTTP/1.1\r\n${lines.join("")}\r\n`);
  });
  /** @type {Set<Duplex>} */
  const connections = new Set();
  listener.on("connection", (socket) => connections.add(socket));
  await once(listener.listen(0, "127.0.0.1"), "listening");
  scope.defer(() => {
    listener.close();
    for (const socket of connections) socket.destroy();
  });
  proxy.port = /** @type {import("node:net").AddressInfo} */ (listener.address()).port;
  return proxy;
}
