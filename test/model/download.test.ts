import { mkdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { inspect } from "node:util";
import fc from "fast-check";
import { beforeEach, describe, expect, test, vi } from "vitest";
import { resolveEndpoint } from "../../src/model/endpoint.js";
import { modelStatus, prepareModel } from "../../src/model/store.js";
import { copyOfTiny, emptyHome, startCli } from "./helpers.js";
import { listen, serveBaseFile } from "./mock-hub.js";
import { createCertificate, listHeaderValues, startMirror, startProxy, startSocksProxy } from "./mock-network.js";

const TOKEN = "hf_s3cret";

let home, model, log;
beforeEach(() => {
  home = emptyHome();
  vi.stubEnv("HF_HUB_OFFLINE", undefined);
  model = copyOfTiny({ withBase: false });
  log = vi.fn();
});

async function expectDownload(endpoint, network) {
  await prepareModel({ model, endpoint, network, log });
  expect((await modelStatus({ model })).ready).toBe(true);
  expect(inspect(log.mock.calls)).not.toContain("s3cret");
}

async function expectFailure(expectedMessage, endpoint, network) {
  const error = await prepareModel({ model, endpoint, network, log }).catch((error) => error);
  expect(error?.message).toMatch(expectedMessage);
  expect(inspect([error, log.mock.calls], { depth: null })).not.toContain("s3cret");
}

const requireAuthorization = (expected) => (request, response) =>
  request.headers.authorization === expected ? serveBaseFile(request, response) : response.writeHead(401).end();
const redirectTo = (url) => (request, response) => response.writeHead(302, { location: `${url}${request.url}` }).end();

describe("credentials", () => {
  test.each([
    [{ HF_TOKEN: " a\n", HUGGING_FACE_HUB_TOKEN: "b" }, "Bearer a"],
    [{ HF_TOKEN: "", HUGGING_FACE_HUB_TOKEN: "b" }, "Bearer b"],
    [{ HF_TOKEN: " " }, "Bearer stored"],
    [{ HF_TOKEN_PATH: "$HF_HOME/other" }, "Bearer other"],
    [{ HF_TOKEN_PATH: "$HF_HOME/missing" }, undefined],
    [{ HF_TOKEN: "a", HF_HUB_DISABLE_IMPLICIT_TOKEN: "1" }, undefined],
  ])("with %j, the mirror receives %s", async (variables, expected) => {
    writeFileSync(join(home, "token"), "stored\r\n");
    writeFileSync(join(home, "other"), "other");
    for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
    const mirror = await startMirror();
    await expectDownload(mirror.url);
    expect(listHeaderValues(mirror, "authorization")).toEqual([expected]);
  });

  test("a password in the endpoint overrides the token", async () => {
    vi.stubEnv("HF_TOKEN", TOKEN);
    const mirror = await startMirror({ respond: requireAuthorization(`Basic ${btoa("me:s3cret/@")}`) });
    await expectDownload(`${mirror.url.replace("//", "//me:s3cret%2F%40@")}/api/hub/`);
  });

  test("any encoded password is sent intact, and is absent from the URL", async () => {
    const property = fc.asyncProperty(fc.string({ unit: "grapheme" }), async (password) => {
      const endpoint = `https://me:${encodeURIComponent(password)}@127.0.0.1/hub`;
      const { url, credentials } = await resolveEndpoint({ endpoint });
      expect(url).toBe("https://127.0.0.1/hub");
      expect(Buffer.from(credentials.authorization.slice("Basic ".length), "base64").toString()).toBe(`me:${password}`);
    });
    await fc.assert(property, { seed: 1 });
  });

  test("the token follows a redirect within the endpoint, and none to another origin", async () => {
    vi.stubEnv("HF_TOKEN", TOKEN);
    const storage = await startMirror();
    const mirror = await startMirror({
      respond: (request, response) =>
        redirectTo(request.url.startsWith("/moved") ? storage.url : "/moved")(request, response),
    });
    await expectDownload(mirror.url);
    expect(listHeaderValues(mirror, "authorization")).toEqual([`Bearer ${TOKEN}`]);
    expect(listHeaderValues(storage, "authorization")).toEqual([undefined]);
  });

  test("a redirect's host that requires a login is named without its signed URL", async () => {
    vi.stubEnv("HF_TOKEN", TOKEN);
    const storage = await startMirror({ respond: requireAuthorization(`Bearer ${TOKEN}`) });
    const mirror = await startMirror({ respond: redirectTo(`${storage.url}/?signature=s3cret`) });
    await expectFailure(`the redirect's host ${new URL(storage.url).host} answered 401`, mirror.url);
    expect(listHeaderValues(storage, "authorization")).toEqual([undefined]);
  });

  test("an expired token does not block a public model, and is reported once", async () => {
    vi.stubEnv("HF_TOKEN", TOKEN);
    await expectDownload((await startMirror({ respond: requireAuthorization(undefined) })).url);
    expect(log.mock.calls).toEqual([[expect.stringContaining("rejected the token in HF_TOKEN")]]);
  });

  test("an unreadable token file does not block a public model", async () => {
    mkdirSync(join(home, "token"));
    await expectDownload((await startMirror()).url);
    expect(log).toHaveBeenCalledWith(expect.stringContaining("Cannot read the token"));
  });

  test.each([
    [401, {}, undefined, /answered 401\. Set HF_TOKEN/],
    [401, {}, TOKEN, /answered 401\. Check that the token in HF_TOKEN/],
    [403, { "x-error-code": "GatedRepo" }, TOKEN, /gated: request access/],
    [404, {}, undefined, /may be private\. Set HF_TOKEN/],
    [200, {}, `${TOKEN}…`, /token in HF_TOKEN has a character/],
  ])("status %d with %j and token %s is explained", async (status, headers, token, expectedMessage) => {
    vi.stubEnv("HF_TOKEN", token);
    const respond = (_, response) =>
      response.writeHead(status, TOKEN, { ...headers, "x-error-message": TOKEN }).end(TOKEN);
    await expectFailure(expectedMessage, (await startMirror({ respond })).url);
  });

  test.each(["s3cret", "s3cret/x", "1/s3cret", "1?s3cret", "1#s3cret"])(
    "the password %s is in no error",
    async (password) => {
      const mirror = await startMirror({ respond: requireAuthorization("other") });
      const urlWithPassword = mirror.url.replace("//", `//127.0.0.1:${password}@`);
      if (password === "s3cret")
        return expectFailure(/Check that the user name and password in endpoint/, urlWithPassword);
      await expectFailure(/^endpoint is not a valid URL/, urlWithPassword);
      await expectFailure(/http\.proxy is not a valid proxy URL/, mirror.url, { proxy: urlWithPassword });
    },
  );
});

describe("certificates", () => {
  test("an unknown authority gets no token, and is explained", async () => {
    vi.stubEnv("HF_TOKEN", TOKEN);
    const mirror = await startMirror({ certificate: createCertificate() });
    await expectFailure(/self-signed certificate\. Add .*NODE_EXTRA_CA_CERTS/, mirror.url);
    expect(mirror.requests).toEqual([]);
  });

  test.each(["NODE_EXTRA_CA_CERTS", "SSL_CERT_FILE", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE"])(
    "%s is trusted",
    async (name) => {
      const certificate = createCertificate();
      vi.stubEnv(name, certificate.path);
      vi.stubEnv("HF_ENDPOINT", (await startMirror({ certificate })).url);
      expect(await startCli("model", "download", "--model", model).ended).toMatchObject({ code: 0 });
    },
  );

  test("a missing bundle is reported and skipped", async () => {
    vi.stubEnv("REQUESTS_CA_BUNDLE", join(home, "missing.pem"));
    await expectDownload((await startMirror()).url);
    expect(log).toHaveBeenCalledWith(expect.stringMatching(/^Ignoring REQUESTS_CA_BUNDLE.*ENOENT/));
  });

  test("strictSsl false accepts an unknown authority, and logs it", async () => {
    const mirror = await startMirror({ certificate: createCertificate() });
    await expectDownload(mirror.url, { proxy: (await startProxy(mirror)).url, strictSsl: false });
    expect(log).toHaveBeenCalledWith(expect.stringContaining("not verified"));
  });
});

describe("a proxy", () => {
  let certificate, mirror;
  beforeEach(async () => {
    certificate = createCertificate();
    vi.stubEnv("SSL_CERT_FILE", certificate.path);
    vi.stubEnv("HF_TOKEN", TOKEN);
    mirror = await startMirror({ certificate, respond: requireAuthorization(`Bearer ${TOKEN}`) });
  });

  test.each(["HTTPS_PROXY", "https_proxy", "ALL_PROXY"])(
    "in %s, with no scheme, sees only its own password",
    async (name) => {
      const proxy = await startProxy(mirror, { authorization: `Basic ${btoa("me:100%s3cret")}` });
      vi.stubEnv(name, proxy.url.replace("http://", "me:100%s3cret@"));
      await expectDownload(mirror.url);
      expect(listHeaderValues(proxy, "authorization")).toEqual([undefined]);
      expect(listHeaderValues(mirror, "proxy-authorization")).toEqual([undefined]);
    },
  );

  test("in the options overrides the environment's, and may use TLS", async () => {
    const unusedProxy = await startProxy(mirror);
    vi.stubEnv("HTTPS_PROXY", unusedProxy.url);
    const proxy = await startProxy(mirror, { certificate, authorization: "Custom s3cret" });
    await expectDownload(mirror.url, { proxy: proxy.url, proxyAuthorization: "Custom s3cret" });
    expect(proxy.requests).not.toEqual([]);
    expect(unusedProxy.requests).toEqual([]);
  });

  test.each([
    ["127.0.0.1", []],
    ["", ["other.invalid", "127.0.0.1"]],
  ])("is bypassed with NO_PROXY=%s and noProxy %j", async (variable, noProxy) => {
    const proxy = await startProxy(mirror);
    vi.stubEnv("NO_PROXY", variable);
    await expectDownload(mirror.url, { proxy: proxy.url, noProxy });
    expect(proxy.requests).toEqual([]);
  });

  test("may speak SOCKS5, and its authorization does not reach the mirror", async () => {
    const proxy = await startSocksProxy(mirror);
    await expectDownload(mirror.url.replace("127.0.0.1", "localhost"), {
      proxy: proxy.url,
      proxyAuthorization: "Custom s3cret",
    });
    expect(proxy.ports).toContain(Number(new URL(mirror.url).port));
    expect(listHeaderValues(mirror, "proxy-authorization")).toEqual([undefined]);
  });

  test("that rejects the password is asked once", async () => {
    const proxy = await startProxy(mirror, { authorization: "other" });
    await expectFailure(/requires authentication \(407\)/, mirror.url, {
      proxy: proxy.url.replace("//", "//me:s3cret@"),
    });
    expect(proxy.requests).toHaveLength(1);
  });

  test("that requires a password for plain HTTP is explained", async () => {
    const proxy = await listen(createServer((_, response) => response.writeHead(407).end()));
    await expectFailure(/requires authentication \(407\)/, (await startMirror()).url, { proxy });
  });

  test.each([
    [{ strictSsl: "false" }, /network\.strictSsl has an invalid/],
    [{ proxyAuthorization: "s3cret\n" }, /network\.proxyAuthorization has an invalid/],
    [{ httpsProxy: "" }, /no option network\.httpsProxy/],
    [{ proxy: "ftp://127.0.0.1" }, /not a valid proxy URL/],
  ])("configured as %j is refused", (network, expectedMessage) => expectFailure(expectedMessage, mirror.url, network));
});
