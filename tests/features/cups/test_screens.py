"""Every page of the smallest, a middling and the biggest cup fits Discord, and is marked for translation."""

from dataclasses import replace
from random import Random

import pytest

from bot.features.cups.screens import pages as cup_pages
from bot.features.cups.screens.post import overview
from bot.features.cups.values import Format, Phase
from bot.host.actor import Actor
from render.language import ENGLISH
from rules.phrases import Phrase
from tests.support.commands import rail_cup
from tests.support.paper_cups import planned, run
from tests.support.pseudo_language import extracted


@pytest.mark.parametrize("players", [2, 16, 256])
@pytest.mark.parametrize("format", Format)
def test_everyone_is_on_one_page_that_fits(format, players):
    cup = run(planned(format, players), Random(1), 0.05, stages=1)
    cup.phase = Phase.PLAYING
    cup.entrants = {n: replace(each, name="*_" * 16) for n, each in cup.entrants.items()}
    pages = cup_pages.pages(cup)
    assert sorted(player for page in pages for player in page.players) == [*cup.entrants]
    assert all(len(page.players) <= cup_pages.PLAYERS_A_PAGE for page in pages)
    own = overview(ENGLISH, cup, viewer=Actor(players, "", 0))
    number = next(n for n, page in enumerate(pages, 1) if players in page.players)
    assert len(pages) == 1 or f"Page {number} of {len(pages)}" in own.embeds[0].text
    assert len(own.embeds[0].text) <= 4096 and len(own.embeds[0].picture().alt) <= 1024


def test_a_name_that_cannot_be_drawn_is_told_with_what_stands_in_for_it():
    cup = run(planned(Format.KNOCKOUT, 2), Random(1), 0)
    cup.entrants[2] = replace(cup.entrants[2], name="🚂")
    assert "🚂 (Seed 2)" in overview(ENGLISH, cup).embeds[0].text


def test_every_description_and_choice_is_marked():
    options = [option for command in rail_cup.commands for option in command.parameters]
    texts = [command.description for command in (rail_cup, *rail_cup.commands)]
    texts += [option.locale_description.message for option in options]
    texts += [choice.name for option in options for choice in option.choices]
    assert [text for text in texts if text not in extracted() and not isinstance(text, Phrase)] == []
