import subprocess
import sys
import time

from gemini_training.labelling import PROJECT


def command(project, name, recipe="recipe.toml", *more, data=None):
    folders = ["--data", data or project, "--run", project / f"run-{name}", "--out", project / name]
    return [sys.executable, "-m", "gemini_training.command", project / recipe, *folders, *more]


def product(*arguments, **options):
    """What the command line prints."""
    started = ["node", PROJECT / "scripts" / "start.js", *arguments]
    return subprocess.run(started, text=True, stdout=subprocess.PIPE, check=True, **options).stdout


def kill_when(arguments, condition):
    with subprocess.Popen(arguments) as process:
        while not condition() and process.poll() is None:
            time.sleep(0.01)
        process.kill()
