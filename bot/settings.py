"""Settings, from the environment or a `.env` file in the working directory."""

import re
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from dotenv.parser import parse_stream
from pydantic import Field, HttpUrl, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.model.errors import StoreError
from bot.store.database import sqlite_path
from bot.wiped_disks import wiped_disk_fault

_MOST_SHARDS = 4096
_LONGEST_LINK = 512
_LONGEST_PUBLIC_URL = 200
"""It leaves room in a link button for a key."""
_LOOPBACK = {"localhost": "127.0.0.1", "127.0.0.1": "127.0.0.1", "::1": "::1"}
"""Each name for this machine, with the address to listen on."""
_LOOPBACK_HOST = re.compile(r"(localhost|127\.0\.0\.1|\[::1\])([:/]|$)", re.IGNORECASE)
_USUAL_PORT = 8080
_ENV_FILE = Path(".env")
_LOG_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL")


class SettingsError(Exception):
    """A setting is wrong. The message is for whoever runs the bot, and holds no secret."""


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=_ENV_FILE, env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore"
    )

    discord_token: SecretStr = SecretStr("")
    database_url: SecretStr = SecretStr("sqlite:///railroad-ink.db")
    shard_count: int = 1
    shard_ids: str = ""
    privacy_url: str = ""
    """Empty, or an address that a link button accepts."""
    log_level: str = "INFO"
    metrics_port: int | None = Field(default=None, ge=1, le=65535)
    metrics_host: str = "127.0.0.1"
    public_url: str = ""
    """Where players reach the touch board, with no slash at the end. If it is empty, nothing listens."""
    port: str = ""
    """Read only if `public_url` is set, since hosts set it for their own purposes."""
    listen_host: str = ""

    @field_validator("log_level")
    @classmethod
    def _known_level(cls, given: str) -> str:
        name = given.strip().strip("\"'").upper()
        name = {"WARN": "WARNING", "FATAL": "CRITICAL", "TRACE": "DEBUG"}.get(name, name)
        if name not in _LOG_LEVELS:
            raise ValueError(f"Give one of {', '.join(_LOG_LEVELS)}")
        return name

    @field_validator("metrics_host")
    @classmethod
    def _bare_host(cls, given: str) -> str:
        """Strips quotes and brackets. An empty host would listen everywhere, so it becomes loopback."""
        return given.strip(" \t\"'[]") or "127.0.0.1"

    @field_validator("privacy_url")
    @classmethod
    def _fit_for_a_button(cls, given: str) -> str:
        """Refuses an address that a link button cannot hold: Discord would refuse the whole message."""
        if not (text := given.strip().strip("\"'<>")):
            return ""
        with suppress(ValidationError):
            url = HttpUrl(text)
            if "." in (url.host or "").strip(".") and len(str(url)) <= _LONGEST_LINK:
                return str(url)
        raise ValueError(
            f"Give a public address such as https://example.com/privacy, within {_LONGEST_LINK} characters"
        )

    @field_validator("public_url")
    @classmethod
    def _https_origin(cls, given: str) -> str:
        """Keeps the scheme, host and port. Keys travel to this address, so it must be HTTPS or loopback."""
        if not (text := given.strip().strip("\"'<>")):
            return ""
        if "://" not in text:
            text = f"{'http' if _LOOPBACK_HOST.match(text) else 'https'}://{text}"
        try:
            url = HttpUrl(text)
        except ValidationError:
            raise ValueError("Give an address such as https://rail.example.com") from None
        host = (url.host or "").strip("[]")
        if url.scheme != "https" and host not in _LOOPBACK:
            raise ValueError("It must start with https://, unless it is localhost or 127.0.0.1")
        extras = url.path != "/" or url.query or url.fragment or url.username or url.password
        if extras or len(str(url)) > _LONGEST_PUBLIC_URL or not ("." in host.strip(".") or host in _LOOPBACK):
            raise ValueError("Give a whole host name with no path, such as https://rail.example.com")
        return str(url).rstrip("/?#")

    @property
    def board_address(self) -> tuple[str | None, int]:
        """The host and port on which the touch board listens. A host of None means every address."""
        url = urlsplit(self.public_url)
        loopback, port = _LOOPBACK.get(url.hostname or ""), self.port.strip(" \t\"'")
        if port and not (re.fullmatch(r"[0-9]{1,5}", port) and 1 <= int(port) <= 65535):
            raise SettingsError("PORT must be a number from 1 to 65535.")
        host = self.listen_host.strip(" \t\"'[]") or loopback
        return host, int(port or (loopback and url.port) or _USUAL_PORT)

    @property
    def token(self) -> str:
        return self.discord_token.get_secret_value().strip().strip("\"'").removeprefix("Bot ").strip()

    @property
    def url(self) -> str:
        url = self.database_url.get_secret_value().strip()
        # `docker run --env-file` and hosts' web forms keep the quotes.
        return url.strip(url[0]) if url.startswith(("'", '"')) else url

    @property
    def shards(self) -> list[int]:
        """This process's shards: all of them, unless SHARD_IDS says otherwise."""
        if not 1 <= self.shard_count <= _MOST_SHARDS:
            raise SettingsError(f"SHARD_COUNT must be from 1 to {_MOST_SHARDS}.")
        found: set[int] = set()
        for part in re.findall(r"[^\s,\[\]]+", self.shard_ids):
            span = re.fullmatch(r"([0-9]{1,4})(?:-([0-9]{1,4}))?", part)
            if not span or not int(span[1]) <= int(span[2] or span[1]) < self.shard_count:
                raise SettingsError(
                    f"SHARD_IDS lists shards from 0 to {self.shard_count - 1}, since SHARD_COUNT is "
                    f"{self.shard_count}. Write them as 0,1 or 0-3."
                )
            found.update(range(int(span[1]), int(span[2] or span[1]) + 1))
        return sorted(found or range(self.shard_count))


def read_env_file(path: Path) -> dict[str, str]:
    """Reads a .env file. Raises SettingsError at a bad line, which python-dotenv would skip in silence."""
    try:
        with path.open(encoding="utf-8-sig") as file:
            bindings = list(parse_stream(file))
    except OSError as error:
        raise SettingsError(f"{path} cannot be read: {error.strerror}.") from None
    except UnicodeError:
        raise SettingsError(f"{path} cannot be read. Save it as UTF-8 text.") from None
    for binding in bindings:
        text, line = binding.original
        # A quote that is left open runs on to the next one, through any settings in between.
        swallowed = re.findall(r"\n\s*(?:export )?(\w+) *=", text.lstrip())
        if (
            binding.error
            or re.search(r"[:/]", binding.key or "")
            or any(name.lower() in Settings.model_fields for name in swallowed)
        ):
            line += text[: -len(text.lstrip())].count("\n")
            raise SettingsError(
                f"Line {line} of {path} cannot be read. Write it as NAME=value, and close any quote."
            )
    return {each.key: each.value for each in bindings if each.key and each.value is not None}


def load_settings(*, any_disk: bool = False) -> Settings:
    """Reads and checks the settings. A bad one raises SettingsError now, since Discord limits logins.

    `any_disk` accepts a database that the host will wipe, for a command that only gets games out of it.
    """
    try:
        if _ENV_FILE.is_file():
            read_env_file(_ENV_FILE)
        settings = Settings()
        on_disk = sqlite_path(settings.url)
        _address = settings.public_url and settings.board_address
    except ValidationError as error:
        faults = (
            f"{str(fault['loc'][0]).upper()}: {fault.get('ctx', {}).get('error', fault['msg'])}."
            for fault in error.errors()
        )
        raise SettingsError(" ".join(faults)) from None
    except StoreError as error:
        raise SettingsError(f"DATABASE_URL cannot be read. {error}") from None
    except OSError as error:
        raise SettingsError(f"{_ENV_FILE} cannot be read: {error.strerror}.") from None
    if settings.shards and on_disk and not any_disk and (fault := wiped_disk_fault(on_disk)):
        raise SettingsError(fault)
    return settings
