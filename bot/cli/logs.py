"""The log: its level, and keeping secrets out of it."""

import logging
import re

# Whoever has an interaction's token can speak as the bot for 15 minutes.
_TOKEN_IN_URL = re.compile(r"(/(?:webhooks|interactions)/[0-9]+/)[^/?\s]+")


class _WithoutSecrets(logging.Formatter):
    def __init__(self, *secrets: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._secrets = [secret for secret in secrets if secret]

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        for secret in self._secrets:
            text = text.replace(secret, "[secret]")
        return _TOKEN_IN_URL.sub(r"\1[secret]", text)


def start_logging(*secrets: str, level: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_WithoutSecrets(*secrets))
    # The level is the handler's, so that the metrics count warnings that are not shown.
    handler.setLevel(level)
    logging.basicConfig(level=logging.INFO, handlers=[handler])
    logging.getLogger("alembic").setLevel(logging.WARNING)
    if level == "DEBUG":
        # Not the gateway, whose every event would bring a token with it.
        for name in ("bot", "discord.http", "discord.webhook"):
            logging.getLogger(name).setLevel(level)
