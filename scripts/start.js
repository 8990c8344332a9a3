// `npm start -- ARGS`: sets up, then runs the command line from the folder where the user stood.
import "./setup.js";

process.chdir(process.env.INIT_CWD ?? ".");
await import("../dist/cli.js");
