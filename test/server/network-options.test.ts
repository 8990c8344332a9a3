import { dirname } from "node:path";
import { expect, test, vi } from "vitest";
import { addNetworkOptions } from "../../src/extension/network-options.js";
import { SECTION } from "../../src/server/names.js";
import { copyOfTiny, emptyHome } from "../model/helpers.js";
import { createCertificate, startMirror, startProxy } from "../model/mock-network.js";
import { connect } from "./fixtures.js";

const vscodeSettings = vi.hoisted(() => ({ http: {} }));
vi.mock("vscode", () => ({
  workspace: { getConfiguration: (section) => ({ get: (key) => vscodeSettings[section][key] }) },
}));

/** What the server receives from VS Code with these `http.*` and `geminiSummarizer.*` settings. */
async function requestSettings(http, settings = {}) {
  vscodeSettings.http = http;
  const [received] = await addNetworkOptions({ items: [{ section: SECTION }] }, undefined, () => [settings]);
  return JSON.parse(JSON.stringify(received));
}

const DEFAULTS = { strictSsl: true, systemCertificates: true };

test.each([
  [{ proxyAuthorization: null }, DEFAULTS],
  [
    { proxy: "http://a", proxyAuthorization: "b", noProxy: ["c"] },
    { ...DEFAULTS, proxy: "http://a", proxyAuthorization: "b", noProxy: ["c"] },
  ],
  [{ proxy: "http://a", proxySupport: "off" }, DEFAULTS],
  [
    { proxyStrictSSL: false, systemCertificates: false },
    { strictSsl: false, systemCertificates: false },
  ],
])("VS Code's http settings %j are passed on", async (http, network) => {
  expect(await requestSettings(http, { device: "cpu" })).toEqual({ device: "cpu", network });
});

test("a workspace cannot bypass VS Code's restricted settings with a network setting of its own", async () => {
  expect(await requestSettings({}, { network: { proxy: "http://a" } })).toEqual({ network: DEFAULTS });
});

// OpenSSL's SSL_CERT_DIR stands in for the trust store only on Linux.
test.runIf(process.platform === "linux")(
  "the server downloads with the current proxy and the system's certificates",
  async () => {
    emptyHome();
    vi.stubEnv("HF_HUB_OFFLINE", undefined);
    const certificate = createCertificate();
    vi.stubEnv("SSL_CERT_DIR", dirname(certificate.path));
    const mirror = await startMirror({ certificate });
    const proxy = await startProxy(mirror);
    const settings = { endpoint: mirror.url, model: copyOfTiny({ withBase: false }) };
    const client = await connect({ settings: await requestSettings({ systemCertificates: false }, settings) });
    const file = client.open();
    await file.run("downloadModel");
    await vi.waitFor(() => expect(client.messages.join()).toContain("self-signed certificate"));
    expect(mirror.requests).toEqual([]);

    await client.configure(await requestSettings({ proxy: proxy.url }, settings));
    await file.run("downloadModel");
    expect(proxy.requests).not.toEqual([]);
    expect(mirror.requests).toHaveLength(3);
  },
);
