import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { packagePath } from "../../src/paths.js";
import { copyOfTiny } from "../model/helpers.js";
import { createCertificate, listHeaderValues, startMirror, startProxy } from "../model/mock-network.js";
import { run } from "./tools.js";
import { Workbench } from "./workbench.js";

const workbench = new Workbench();
beforeAll(() => workbench.start(), 900_000);
afterAll(() => workbench.stop());

test("the download uses VS Code's proxy settings", { timeout: 240_000 }, async () => {
  const model = copyOfTiny({ withBase: false });
  const removeBase = () => run(process.execPath, packagePath("dist/cli.js"), "model", "remove", "--model", model);
  onTestFinished(removeBase);
  const mirror = await startMirror({ certificate: createCertificate() });
  const proxy = await startProxy(mirror, { authorization: "Custom password" });
  workbench.configure({
    "geminiSummarizer.model": model,
    "geminiSummarizer.endpoint": mirror.url,
    "http.proxy": proxy.url,
    "http.proxyAuthorization": "Custom password",
    "http.proxyStrictSSL": false,
  });
  const window = await workbench.open();
  removeBase();
  await window.command("GEMINI: Download model");
  const notification = window.page.locator(".notification-list-item", { hasText: "is ready" });
  expect(await notification.textContent()).toContain("The model tiny is ready.");
  expect(listHeaderValues(proxy, "host")).toContain(new URL(mirror.url).host);
  expect(mirror.requests).toHaveLength(3);
});
