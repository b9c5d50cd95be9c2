"""PostgreSQL as hosts provide it: any URL, a pooler in between, and a network that fails."""

import asyncio
import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path
from secrets import token_hex

import psycopg
import pytest
from sqlalchemy import text

from bot.model.errors import StoreError
from bot.model.game import Status
from bot.store.checkup import checkup
from bot.store.database import Store
from bot.store.migrate import migrate
from bot.store.postgres import read_url
from tests.support.databases import POSTGRES, fresh_postgres, needs_postgres
from tests.support.harness import ADA, BEN, Harness

PGBOUNCER = shutil.which("pgbouncer", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")


@pytest.fixture
async def url():
    async with fresh_postgres() as url:
        yield url


async def shown(url, setting):
    store = Store(url)
    try:
        async with store.write() as transaction:
            return await transaction.connection.scalar(text(f"SHOW {setting}"))
    finally:
        await store.close()


def by_way_of(port, url):
    """With no options, which a stock pooler refuses."""
    parameters = read_url(url)
    user, name = parameters["user"], parameters["dbname"]
    password = f":{parameters['password']}" if "password" in parameters else ""
    return f"postgres://{user}{password}@127.0.0.1:{port}/{name}"


@needs_postgres
@pytest.mark.parametrize(
    ("query", "setting", "value"),
    [
        ("channel_binding=prefer&connect_timeout=15&keepalives=1", "application_name", "railroad-ink"),
        ("sslmode=prefer&gssencmode=disable&application_name=a%20b", "application_name", "a b"),
        ("options=-c%20work_mem%3D5MB", "work_mem", "5MB"),
    ],
)
async def test_a_urls_parameters_take_effect(url, query, setting, value):
    assert await shown(f"{url.rpartition('options=')[0]}{query}", setting) == value


@pytest.mark.parametrize(
    ("url", "parameters"),
    [
        ("postgres://a:p%40ss@b:1,c:2/d", {"user": "a", "password": "p@ss", "host": "b,c", "port": "1,2"}),
        ("postgresql:///d?host=/run/a@b", {"host": "/run/a@b"}),
        ("postgresql://[::1]/d?ssl=true", {"host": "::1", "sslmode": "require"}),
    ],
)
def test_addresses_are_read(url, parameters):
    assert read_url(url) == parameters | {"dbname": "d"}


@pytest.mark.parametrize("password", ["a@hunter2", "hunter2/a", "hunter2%00", "hunter2% sure"])
def test_a_password_with_bare_symbols_is_not_repeated(password):
    with pytest.raises(StoreError, match="Percent-encode") as caught:
        Store(f"postgres://rail:{password}@127.0.0.1/rail")
    assert "hunter2" not in str(caught.value)


@pytest.mark.parametrize("name", ["sslmod", "search_path"])
def test_a_parameter_that_psql_lacks_is_named_with_the_mend(name):
    with pytest.raises(StoreError, match=f"options=-csearch_path%3Drail. psql has no parameter {name}"):
        Store(f"postgres://rail@127.0.0.1/rail?{name}=a")


@pytest.fixture
async def own_database():
    """A pooler refuses the option that chooses a schema."""
    name = f"test_{token_hex(6)}"
    async with await psycopg.AsyncConnection.connect(POSTGRES, autocommit=True) as server:
        await server.execute(f"CREATE DATABASE {name}")
        yield f"{POSTGRES}{'&' if '?' in POSTGRES else '?'}dbname={name}"
        await server.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture(params=["session", "transaction"])
async def pooled(request, own_database):
    """A stock PgBouncer. By transaction, all its clients share two connections to the server."""
    if not PGBOUNCER and not os.environ.get("TEST_NEEDS_PGBOUNCER"):
        pytest.skip("pgbouncer is not installed")
    server = read_url(own_database)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        folder.chmod(0o755)  # noqa: ASYNC240
        (folder / "users").write_text(f'"{server["user"]}" "{server.get("password", "")}"\n')
        (folder / "ini").write_text(
            f"[databases]\n* = host={server['host']} port={server.get('port', 5432)}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            f"auth_type = trust\nauth_file = {folder / 'users'}\npool_mode = {request.param}\n"
            f"default_pool_size = {20 if request.param == 'session' else 2}\nserver_round_robin = 1\n"
        )
        not_as_root = ["--user", "nobody"] if os.getuid() == 0 else []
        with subprocess.Popen([PGBOUNCER, "--quiet", *not_as_root, folder / "ini"]) as pooler:  # noqa: ASYNC220
            try:
                await _until_listening(port)
                yield by_way_of(port, own_database)
            finally:
                pooler.kill()


async def _until_listening(port):
    async with asyncio.timeout(30):
        while True:
            with suppress(ConnectionError), socket.create_connection(("127.0.0.1", port)):
                return
            await asyncio.sleep(0.02)


@needs_postgres
async def test_games_are_played_through_a_pooler(pooled, errors_logged):
    harness = Harness(pooled)
    try:
        await asyncio.gather(migrate(harness.games.store), migrate(harness.another_process().store))
        games = [await harness.table(ADA, BEN) for _ in range(3)]
        await asyncio.gather(*(harness.play_out(game, ADA, BEN) for game in games))
        await harness.wait(5)
        assert await harness.deliver(games[0])
        assert [(await harness.games.load(game)).status for game in games] == [Status.FINISHED] * 3
        assert "Games: 3 finished." in await checkup(harness.games.store)
    finally:
        await harness.close()
    assert await shown(pooled, "idle_in_transaction_session_timeout") == "1min"
    # Nothing of ours stays on a connection that others share.
    async with await psycopg.AsyncConnection.connect(pooled) as other:
        assert await (await other.execute("SHOW idle_in_transaction_session_timeout")).fetchone() == ("0",)


@pytest.fixture
async def network(url):
    """A URL that goes through a relay, and a function that drops the relay's connections in silence."""
    server, silenced, links = read_url(url), set(), []

    async def carry(source, sink):
        with suppress(ConnectionError):
            while data := await source.read(1 << 16):
                if sink not in silenced:
                    sink.write(data)
        sink.close()

    async def link(from_client, to_client):
        from_server, to_server = await asyncio.open_connection(server["host"], server.get("port", 5432))
        links.append(to_client)
        await asyncio.gather(carry(from_client, to_server), carry(from_server, to_client))

    async with await asyncio.start_server(link, "127.0.0.1", 0) as relay:
        yield by_way_of(relay.sockets[0].getsockname()[1], url), lambda: silenced.update(links)


@needs_postgres
async def test_a_server_that_stops_answering_is_given_up_on_and_then_found_again(network):
    url, silence = network
    store = Store(url, patience=1)
    with pytest.raises(StoreError, match="unavailable"):
        async with store.write() as transaction:
            silence()
            await transaction.connection.scalar(text("SELECT 1"))
    async with store.write() as transaction:
        assert await transaction.connection.scalar(text("SELECT 1")) == 1
    await store.close()


@needs_postgres
async def test_idle_connections_that_a_nat_drops_in_silence_fail_no_command(network):
    url, silence = network
    store = Store(url)

    async def command():
        async with store.read() as transaction:
            return await transaction.connection.scalar(text("SELECT 1 FROM pg_sleep(0.05)"))

    await asyncio.gather(*(command() for _ in range(8)))
    silence()
    assert [await command() for _ in range(12)] == [1] * 12
    assert store.failures == 0
    await store.close()


@needs_postgres
async def test_a_connection_dropped_while_idle_fails_nothing_and_one_dropped_in_use_saves_nothing(url):
    store, admin = Store(url), Store(url)
    await migrate(store)

    async def backend(transaction):
        return await transaction.connection.scalar(text("SELECT pg_backend_pid()"))

    async def drop(pid):
        async with admin.write() as transaction:
            await transaction.connection.execute(text(f"SELECT pg_terminate_backend({pid}, 30000)"))

    async with store.read() as transaction:
        pid = await backend(transaction)
    await drop(pid)
    with pytest.raises(StoreError, match="unavailable"):
        async with store.write() as transaction:
            assert await transaction.requests.add(1) and store.failures == 0
            await drop(await backend(transaction))
            await transaction.requests.add(2)
    async with store.write() as transaction:
        assert await transaction.requests.add(1)
    await store.close()
    await admin.close()


@needs_postgres
async def test_a_refusal_costs_no_connection(url):
    store, seen = Store(url), set()
    for _ in range(3):
        with suppress(KeyError):
            async with store.write() as transaction:
                seen.add(await transaction.connection.scalar(text("SELECT pg_backend_pid()")))
                raise KeyError
    await store.close()
    assert len(seen) == 1
