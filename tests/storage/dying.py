"""Run a command that kills itself at its Nth step on the disk: `python dying.py N ARGUMENT...`."""

import itertools
import os
import signal
import sys
from pathlib import Path

import affectkg.cli

STEPS = itertools.count(1)
ON_THE_DISK = {"fsync", "backup", "bulk_extend", "bulk_load", "extend", "flush", "remove_graph"}
ON_FILES = {"os.mkdir", "os.remove", "os.rename", "shutil.move", "shutil.rmtree"}


def step():
    if next(STEPS) == FATAL:
        os.kill(os.getpid(), signal.SIGKILL)


def on_event(event, arguments):
    writes = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
    if event == "os.remove" and arguments[1] != -1 and arguments[0] != "CURRENT":
        return  # one of the files in a folder that is being deleted stands for them all
    if (writes or event in ON_FILES) and str(Path.cwd()) in os.path.realpath(str(arguments[0])):
        step()


def on_call(_frame, event, function):
    if event == "c_return" and function.__qualname__.removeprefix("Store.") in ON_THE_DISK:
        step()


if __name__ == "__main__":
    FATAL, sys.argv[1:] = int(sys.argv[1]), sys.argv[2:]
    sys.addaudithook(on_event)
    sys.setprofile(on_call)
    affectkg.cli.main()
