"""Run a command that kills itself at its Nth step on the disk: `python dying.py N ARGUMENT...`."""

import itertools
import os
import signal
import sys

import affectkg.cli

STEPS = itertools.count(1)
FATAL, sys.argv[1:] = int(sys.argv[1]), sys.argv[2:]
OF_THE_DATABASE = {"backup", "bulk_extend", "bulk_load", "extend", "flush", "remove_graph"}
ON_FILES = {"os.mkdir", "os.remove", "os.rename", "shutil.move", "shutil.rmtree"}


def step():
    if next(STEPS) == FATAL:
        os.kill(os.getpid(), signal.SIGKILL)


def on_event(event, arguments):
    writes = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
    if (writes or event in ON_FILES) and os.getcwd() in os.path.realpath(str(arguments[0])):
        step()


def on_call(_frame, event, function):
    if (event == "c_return" and function.__qualname__.removeprefix("Store.") in OF_THE_DATABASE) or (event == "c_return" and function is os.fsync):
        step()


sys.addaudithook(on_event)
sys.setprofile(on_call)
affectkg.cli.main()
