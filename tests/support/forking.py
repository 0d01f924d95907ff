"""Starts `king-albert` as a fork of a Python that has imported it already, since that is most of what a command costs.

The fork is a process like any other, with its own environment, folder, pipes and exit status. Run as a script, this
file is the template that is forked.
"""

import asyncio
import atexit
import contextlib
import gc
import importlib
import json
import os
import runpy
import signal
import socket
import subprocess
import sys
import time
from functools import cache
from pathlib import Path

_IMPORTED = ("albert_client.cli", "albert_client.line.loop", "albert_server.process", "httpcore", "uvloop")
_READ_AS_PYTHON_STARTS = ("PYTHON", "LANG", "LC_")
_LONGEST_ORDER = 1 << 17


class Fork:
    """As much of `asyncio.subprocess.Process` as the tests use."""

    @staticmethod
    def is_possible(environment):
        """macOS's own libraries do not survive a fork."""
        return sys.platform == "linux" and _for_python(environment) == _for_python(os.environ)

    @classmethod
    async def start(cls, arguments, cwd, environment):
        (its_input, stdin), (stdout, its_output), (stderr, its_errors), (news, its_news) = (os.pipe() for _ in range(4))
        order = json.dumps([arguments, str(Path(cwd or ".").absolute()), environment]).encode()
        far = [its_input, its_output, its_errors, its_news]
        socket.send_fds(_template(_for_python(environment)), [order], far)
        for descriptor in far:
            os.close(descriptor)
        fork, loop = cls(), asyncio.get_running_loop()
        fork.stdin, _ = await loop.connect_write_pipe(asyncio.Protocol, os.fdopen(stdin, "wb"))
        fork.stdout, fork.stderr, news = [await _reader(each) for each in (stdout, stderr, news)]
        fork.pid, fork.returncode = int(await news.readline()), None
        fork._ending = asyncio.create_task(fork._note_end(news))
        return fork

    async def wait(self):
        await asyncio.shield(self._ending)
        return self.returncode

    def send_signal(self, how):
        if self.returncode is None:
            os.kill(self.pid, how)

    async def _note_end(self, news):
        self.returncode = int(await news.read())
        self.stdin.close()


async def _reader(descriptor):
    reader, loop = asyncio.StreamReader(), asyncio.get_running_loop()
    await loop.connect_read_pipe(lambda: asyncio.StreamReaderProtocol(reader), os.fdopen(descriptor, "rb"))
    return reader


def _for_python(environment):
    return frozenset(each for each in environment.items() if each[0].startswith(_READ_AS_PYTHON_STARTS))


@cache
def _template(variables):
    """The way to a template that was started with these variables. It ends when we do."""
    near, far = socket.socketpair(type=socket.SOCK_SEQPACKET)
    with far:
        command = [sys.executable, "-P", __file__, str(far.fileno())]
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)  # as a fork's will be
        atexit.register(subprocess.Popen(command, pass_fds=[far.fileno()], **pipes).wait)
    atexit.register(near.close)
    return near


def _await_orders(orders):
    """Returns only in a fork. Its parent, a fork too, reports its id and then its exit status."""
    signal.signal(signal.SIGCHLD, _reap)
    while True:
        order, descriptors, *_ = socket.recv_fds(orders, _LONGEST_ORDER, 4)
        if not order:
            os._exit(0)
        *streams, news = descriptors
        if not os.fork():
            break
        for descriptor in descriptors:
            os.close(descriptor)
    orders.close()
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    if not (pid := os.fork()):
        for standard, descriptor in enumerate(streams):
            os.dup2(descriptor, standard)
    for descriptor in streams if pid else descriptors:
        os.close(descriptor)
    if pid:
        try:
            os.write(news, b"%d\n" % pid)
            os.write(news, b"%d\n" % os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))
        finally:
            os._exit(0)
    return json.loads(order)


def _reap(*_):
    with contextlib.suppress(ChildProcessError):
        while os.waitpid(-1, os.WNOHANG)[0]:
            pass


def _be_the_template():
    for module in _IMPORTED:
        importlib.import_module(module)
    importlib.import_module("albert_shared.protocol").json_schema()  # builds the parsers of messages
    gc.freeze()
    sys.argv[1:], cwd, environment = _await_orders(socket.socket(fileno=int(sys.argv[1])))
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(environment)
    time.tzset()
    runpy.run_module("albert_client", run_name="__main__", alter_sys=True)


if __name__ == "__main__":
    _be_the_template()
