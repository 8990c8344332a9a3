import { release } from "node:os";
import { SummarizerError } from "../errors.js";

interface Machine {
  platform: string;
  arch: string;
  /** The kernel's version, as `os.release()` gives it. */
  release?: string;
  isMusl?: boolean;
}

/** The kernel of macOS 14, which is the minimum in the binaries' LC_BUILD_VERSION. */
const MIN_DARWIN_VERSION = 23;

function describeMachine(): Machine {
  const { platform, arch } = process;
  const { header } = process.report.getReport() as { header: { glibcVersionRuntime?: string } };
  return { platform, arch, release: release(), isMusl: platform === "linux" && !header.glibcVersionRuntime };
}

/** Says why onnxruntime's native library did not load. */
export function explainLoadFailure(error: NodeJS.ErrnoException, machine = describeMachine()): SummarizerError {
  return new SummarizerError(
    `The model cannot run here: ${describeCause(error, machine)}. Commands that need no model still work.`,
  );
}

function describeCause({ code, message }: NodeJS.ErrnoException, machine: Machine): string {
  const { platform, arch, release = "", isMusl = false } = machine;
  if (platform === "darwin" && arch === "x64") {
    return "onnxruntime has no build for Intel Macs. On Apple silicon, use an arm64 Node or editor";
  }
  if (!["linux", "win32", "darwin"].includes(platform) || !["x64", "arm64"].includes(arch)) {
    return `onnxruntime has no build for ${platform} on ${arch}. Use Linux, Windows or macOS on x64 or arm64`;
  }
  if (platform === "darwin" && (parseInt(release) < MIN_DARWIN_VERSION || message.includes("newer than running OS"))) {
    return "onnxruntime needs macOS 14 or later. Update macOS";
  }
  if (isMusl || /ld-linux|Error relocating|GLIBC/.test(message)) {
    return "onnxruntime needs a recent glibc, which musl systems such as Alpine lack. Use a system such as Debian 12";
  }
  if (code === "MODULE_NOT_FOUND")
    return `onnxruntime for ${platform} on ${arch} is not installed. Install this package again`;
  if (platform === "win32") {
    return `onnxruntime needs the Microsoft Visual C++ runtime. Install https://aka.ms/vs/17/release/vc_redist.${arch}.exe`;
  }
  return `onnxruntime did not load (${message.split("\n")[0]}). Install this package again`;
}
