"""The languages of people and servers."""

from sqlalchemy import bindparam, select

from bot.model.posts import Owner
from bot.model.preferences import LanguageSetting
from bot.store.queries import Queries
from bot.store.schema import languages

# Not "id" and "owner": a statement that writes keeps its columns' names for itself.
_THEIRS = (languages.c.owner == bindparam("kind")) & (languages.c.id == bindparam("whose"))
_SETTING = select(languages.c.chosen, languages.c.in_discord).where(_THEIRS)


class LanguageSettings(Queries):
    async def get(self, owner: Owner) -> LanguageSetting:
        row = (await self.execute(_SETTING, {"kind": owner.kind, "whose": owner.id})).first()
        return LanguageSetting(*row) if row else LanguageSetting()

    async def change(self, owner: Owner, **setting: str) -> None:
        row = {"owner": owner.kind, "id": owner.id} | LanguageSetting(**setting)._asdict()
        await self.upsert(languages, row, *setting)

    async def forget(self, owner: Owner) -> None:
        await self.execute(languages.delete().where(_THEIRS), {"kind": owner.kind, "whose": owner.id})
