"""People and servers in their own languages."""

import pytest
from simcord import interactions
from simcord.actors import _component_interaction

from bot.chat.command_sync import declared
from bot.chat.languages import LANGUAGES
from rules import VARIANTS
from rules.phrases import _
from tests.support.limits import check_command, units
from tests.support.pseudo_language import CODES
from tests.support.server import Seen

PICK = _("Pick a space.")
ROUND = _("Open my board")


@pytest.fixture
def locales(monkeypatch):
    """Discord's language for each person or server, by id. simcord always says en-US."""
    found, payload = {}, interactions.base_payload

    def as_discord_sends(backend, **named):
        record, sent = payload(backend, **named)
        sent["locale"] = found.get(named["user_id"], "en-US")
        if named["guild_id"]:
            sent["guild_locale"] = found.get(named["guild_id"], "en-US")
        return record, sent

    monkeypatch.setattr(interactions, "base_payload", as_discord_sends)
    return found


@pytest.fixture
def nothing_cut_short(monkeypatch):
    def whole(text, most):
        assert units(text) <= most, text
        return text

    monkeypatch.setattr("bot.chat.message.clip", whole)


def said(code, phrase):
    text = LANGUAGES[code].say(phrase)
    assert (text == phrase) == (code == "en")
    return text


def key(seen, *verbs):
    ids = [button.custom_id for button in seen.buttons if not button.disabled]
    return next(id for verb in verbs for id in ids if id.startswith(f"rail:{verb}:"))


async def draw_a_turn(player):
    """By the buttons' ids, since their labels are anyone's guess."""
    while not (id := key(player.last, "done", "move", "space", "column")).startswith("rail:done"):
        await player.press(id)
    await player.press(id)


@pytest.mark.parametrize(("code", "variant"), [*zip(CODES, [*VARIANTS] * 2, strict=False)])
@pytest.mark.usefixtures("nothing_cut_short")
async def test_a_whole_game_in_each_language(server, locales, code, variant):
    ada = server.player("Ada", manage_guild=True)
    locales[ada.id] = {"es": "es-419"}.get(code, code)
    await ada.say("rail-admin language", language=code)
    await ada.say("solo", variant=variant, opponent="easy")
    assert said(code, ROUND) in server.posts()[0].labels
    await draw_a_turn(ada)
    await ada.play_out()
    assert (await ada.say("export")).files[0].startswith(f"variant: {variant}".encode())
    for command in "board stats history leaderboard status games notify help tutorial".split():  # noqa: SIM905
        await ada.say(command)
    for name, other in VARIANTS.items():
        assert said(code, other.rulings[-1]) in (await ada.say("rules", variant=name)).text


async def test_a_table_that_mixes_languages(server, locales, monkeypatch):
    ada, ben, cy = server.player("Ada", manage_guild=True), server.player("Ben"), server.player("Cy")
    locales |= {ada.id: "de", ben.id: "ja", cy.id: "pl", server.guild.id: "it"}
    await ben.say("notify", where="dm")
    await ada.say("new", pace="24h")
    (lobby,) = server.posts()
    for player in (ben, cy):
        await player.tap(said("it", _("Join")), lobby)
    await ada.say("rail-admin language", language="fr")
    await ada.say("host start")
    await server.restart()

    # simcord takes one tap at a time, so its gateway holds them back and delivers all three together.
    held, emit, post = [], server.env.backend.emit, server.posts()[-1]
    with monkeypatch.context() as gateway:
        gateway.setattr(server.env.backend, "emit", lambda *event: held.append(event))
        tap = {"custom_id": post.id_of(said("fr", ROUND)), "component_type": 2}
        taps = [await _component_interaction(player.member, post.stored, tap) for player in (ada, ben, cy)]
    for event in held:
        emit(*event)
    await server.env.settle()
    panels = [Seen(server.env, post.channel_id, tap.response.id) for tap in taps]
    for code, panel in zip(("de", "ja", "en"), panels, strict=True):
        assert said(code, PICK) in panel.text
    assert len({panel.files[0] for panel in panels}) == len({panel.alts[0] for panel in panels}) == 3
    await ben.type_turn()
    await ada.play_round(cy)
    assert said("fr", ROUND) in server.posts()[-1].labels + server.posts()[-2].labels
    assert said("ja", PICK) in ben.last.text, "It moved to the new round by itself."
    await server.wait(minutes=10)
    (direct,) = server.posts(ben.user.dm_channel)
    assert any("\u3040" < letter < "\u9fff" for letter in direct.text)
    assert said("fr", _("Ratings")) in (await ben.say("leaderboard")).text + "".join(ben.last.labels)


async def test_a_chosen_language_outranks_discords_until_it_is_forgotten(server, locales):
    ada = server.player("Ada").in_dm()
    locales[ada.id] = "de"
    assert "Español" in (await ada.say("notify", language="es")).text
    assert said("es", _("**Pings:** in the game's channel.")) in ada.last.text
    await server.restart()
    assert said("es", PICK) in (await ada.say("solo")).text
    assert said("es", ROUND) in server.posts(ada.user.dm_channel)[0].labels
    await ada.say("notify", language="en")
    assert PICK in (await ada.say("board")).text
    await ada.say("notify", language="auto")
    assert said("de", PICK) in (await ada.say("board")).text

    await ada.confirm("forget-me", said("de", _("Forget me")))
    assert server.sql("SELECT * FROM languages") == []


async def test_nothing_is_stored_for_english(server):
    await server.player("Ada").say("solo")
    assert server.sql("SELECT * FROM languages") == []


async def test_commands_are_described_in_each_language_within_discords_limits(server):
    def parts(command):
        yield command
        for part in (*command.get("options", ()), *command.get("choices", ())):
            yield from parts(part)

    commands = await server.within(declared(server.bot.tree))
    assert all(check_command(command) <= 8000 for command in commands)
    for part in (part for command in commands for part in parts(command)):
        if field := "description" if part.get("description") else "name" if "value" in part else "":
            texts = part[f"{field}_localizations"]
            assert {"de", "es-ES", "es-419", "fr", "it", "ja"} <= {*texts}
            assert not [text for text in texts.values() if text.endswith("…")]
            assert field == "name" or part[field] not in texts.values()


async def test_a_name_that_cannot_be_drawn_is_numbered_in_the_text_too(server):
    dana, sakura = await server.table("דנה2", "さくら")
    await dana.play_round(sakura)
    text = server.post("Round 2 of").text
    assert "דנה2\u2069 (Player 1)" in text and "さくら" in text and "Player 2" not in text
