import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { createServer as createHttpsServer } from "node:https";
import { connect, createServer as createTcpServer } from "node:net";
import { join } from "node:path";
import { pipeline } from "node:stream";
import { onTestFinished } from "vitest";
import { scratchFolder } from "./helpers.js";
import { listen, serveBaseFile } from "./mock-hub.js";

/** A self-signed certificate for 127.0.0.1, and the path of its PEM file. */
export function createCertificate() {
  const directory = scratchFolder();
  const command =
    "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2 -subj /CN=mock " +
    "-addext subjectAltName=IP:127.0.0.1,DNS:localhost -keyout key.pem -out cert.pem";
  execFileSync("openssl", command.split(" "), { cwd: directory, stdio: "ignore" });
  const path = join(directory, "cert.pem");
  return { path, cert: readFileSync(path), key: readFileSync(join(directory, "key.pem")) };
}

const createMockServer = (certificate) => (certificate ? createHttpsServer(certificate) : createServer());

/** A mirror with the tiny base, which records the headers of each request. */
export async function startMirror({ certificate, respond = serveBaseFile } = {}) {
  const requests = [];
  const server = createMockServer(certificate).on("request", (request, response) => {
    requests.push(request.headers);
    respond(request, response);
  });
  return { url: await listen(server), requests };
}

/** A proxy that tunnels only to `mirror`, and records the headers of each CONNECT. */
export async function startProxy(mirror, { certificate, authorization } = {}) {
  const requests = [];
  const { host, port } = new URL(mirror.url);
  const server = createMockServer(certificate).on("connect", (request, socket) => {
    requests.push(request.headers);
    socket.on("error", () => {});
    if (request.headers["proxy-authorization"] !== authorization) return socket.end("HTTP/1.1 407 Login\r\n\r\n");
    if (request.url !== host) return socket.end("HTTP/1.1 403 Forbidden\r\n\r\n");
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    pipeline(socket, connect(Number(port), "127.0.0.1"), socket, () => {});
  });
  return { url: await listen(server), requests };
}

/** A SOCKS5 proxy without authentication, which connects only to `mirror`. Records the port of each request. */
export async function startSocksProxy(mirror) {
  const ports = [];
  const server = createTcpServer((socket) => {
    socket.on("error", () => {});
    socket.once("data", () => {
      socket.write(Uint8Array.of(5, 0));
      socket.once("data", (request) => {
        ports.push(request.readUInt16BE(request.length - 2));
        socket.write(Uint8Array.of(5, 0, 0, 1, 127, 0, 0, 1, 0, 0));
        pipeline(socket, connect(Number(new URL(mirror.url).port), "127.0.0.1"), socket, () => {});
      });
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return { url: `socks5h://127.0.0.1:${server.address().port}`, ports };
}

export const listHeaderValues = ({ requests }, name) => [...new Set(requests.map((headers) => headers[name]))];
