from tests.chat.conftest import language, server, unhurried  # noqa: F401
