import { workspace } from "vscode";
import type { ConfigurationMiddleware } from "vscode-languageclient";
import type { NetworkOptions } from "../model/options.js";
import { SECTION } from "../server/names.js";

/** VS Code applies its `http.*` settings only inside the extension host, and the download runs in the server. */
function readNetworkOptions(): NetworkOptions {
  const http = workspace.getConfiguration("http");
  return {
    ...(http.get("proxySupport") !== "off" && {
      proxy: http.get<string | null>("proxy") ?? undefined,
      proxyAuthorization: http.get<string | null>("proxyAuthorization") ?? undefined,
      noProxy: http.get<string[] | null>("noProxy") ?? undefined,
    }),
    strictSsl: http.get("proxyStrictSSL") !== false,
    systemCertificates: http.get("systemCertificates") !== false,
  };
}

/** Sets `network` in the settings that the server requests before each command, so a change needs no reload. */
export const addNetworkOptions: ConfigurationMiddleware["configuration"] = async (parameters, token, next) => {
  const sections = await next(parameters, token);
  if (!Array.isArray(sections)) return sections;
  return sections.map((settings: object, index) =>
    parameters.items[index]?.section === SECTION ? { ...settings, network: readNetworkOptions() } : settings,
  );
};
