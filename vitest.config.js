import { defineConfig } from "vitest/config";

// Many tests start real processes, and a machine may have two cores.
const patience = { testTimeout: 120_000, hookTimeout: 120_000 };

export default defineConfig({
  test: {
    maxWorkers: 2,
    env: { ORT_DISABLE_TELEMETRY: "1" },
    projects: [
      {
        extends: true,
        test: {
          name: "own",
          include: ["test/**/*.test.ts"],
          exclude: ["test/shared/**", "test/editor/**", "test/package/**"],
          ...patience,
        },
      },
      { extends: true, test: { name: "shared", include: ["test/shared/**/*.test.ts"], ...patience } },
      { extends: true, test: { name: "package", include: ["test/package/*.test.ts"], ...patience } },
      {
        extends: true,
        test: {
          name: "editor",
          include: ["test/editor/*.test.ts"],
          fileParallelism: false,
          ...patience,
        },
      },
    ],
  },
});
