"""Settings, from the environment or a `.env` file in the working directory."""

import re
from contextlib import suppress

from pydantic import HttpUrl, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.store.database import StoreError, sqlite_path

_MOST_SHARDS = 4096
_LONGEST_LINK = 512


class SettingsError(Exception):
    """The message is for whoever runs the bot, and holds no secret."""


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=".env", env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore"
    )

    discord_token: SecretStr = SecretStr("")
    database_url: SecretStr = SecretStr("sqlite:///railroad-ink.db")
    shard_count: int = 1
    shard_ids: str = ""
    privacy_url: str = ""
    """Empty, or an address that a link button accepts."""
    dyno: str = ""
    """Heroku sets this."""

    @field_validator("privacy_url")
    @classmethod
    def _fit_for_a_button(cls, given: str) -> str:
        """Discord would refuse the whole message that carried a bad link."""
        if not (text := given.strip().strip("\"'<>")):
            return ""
        with suppress(ValidationError):
            url = HttpUrl(text)
            if "." in (url.host or "").strip(".") and len(str(url)) <= _LONGEST_LINK:
                return str(url)
        raise ValueError(
            f"Give a public address such as https://example.com/privacy, within {_LONGEST_LINK} characters"
        )

    @property
    def token(self) -> str:
        return self.discord_token.get_secret_value().strip().strip("\"'").removeprefix("Bot ").strip()

    @property
    def url(self) -> str:
        return self.database_url.get_secret_value().strip()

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


def load_settings() -> Settings:
    """Raises SettingsError. A bad setting must fail before logging in, since Discord limits logins."""
    try:
        settings = Settings()
        on_disk = sqlite_path(settings.url)
    except ValidationError as error:
        faults = (
            f"{str(fault['loc'][0]).upper()}: {fault.get('ctx', {}).get('error', fault['msg'])}."
            for fault in error.errors()
        )
        raise SettingsError(" ".join(faults)) from None
    except StoreError as error:
        raise SettingsError(f"DATABASE_URL cannot be read. {error}") from None
    except (OSError, UnicodeError):
        raise SettingsError("The .env file cannot be read. Save it as UTF-8 text.") from None
    if settings.shards and settings.dyno and on_disk:
        raise SettingsError(
            "Heroku wipes its disk every day, so a SQLite file there would lose every game. Add Heroku "
            "Postgres to the app, which sets DATABASE_URL."
        )
    return settings
