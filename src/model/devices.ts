import { readdirSync } from "node:fs";

/**
 * The GPUs, by the names of onnxruntime's providers for them. DirectML is omitted: its MatMulNBits lacks the default
 * zero point of 128, and its MultiHeadAttention needs a bias for each head. WebGPU covers the same hardware.
 */
export const GPUS = ["webgpu", "cuda", "coreml"] as const;
export type Device = "cpu" | (typeof GPUS)[number];

/** Only WebGPU lets Node hold on to a tensor that lies on the device. */
export const keepsTensors = (device: Device) => device === "webgpu";

/** Linux shows its GPUs in /dev, so a machine without one need not start a process to find that out. */
export function mayHaveGpu(): boolean {
  if (process.platform !== "linux" || namedDriver()) return true;
  return readdirSync("/dev").some((name) => /^(?:dri|dxg|nvidia\d+)$/.test(name));
}

/** The Vulkan driver that the user chose for WebGPU, if any. */
export const namedDriver = () => process.env.VK_DRIVER_FILES ?? process.env.VK_ICD_FILENAMES;
