from tests.chat.conftest import *  # noqa: F403
