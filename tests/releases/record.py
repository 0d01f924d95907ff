"""Record what a release stores and says: .venv/bin/python -m tests.releases.record NUMBER

Run it once, when the release is made. The files are never edited afterwards.
"""

import asyncio
import os
import sys
import tempfile
from pathlib import Path

from tests.releases.exchange import record_exchange
from tests.releases.storage import record_storage
from tests.support.server import RealServer


async def main(folder):
    folder.mkdir()
    for record in (record_exchange, record_storage):
        with tempfile.TemporaryDirectory() as scratch:
            os.environ["KING_ALBERT_HOME"] = scratch
            server = RealServer(Path(scratch) / "server")
            await server.start()
            try:
                await record(server, folder)
            finally:
                await server.close()


if __name__ == "__main__":
    asyncio.run(main(Path(__file__).with_name(sys.argv[1])))
