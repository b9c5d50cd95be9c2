"""After the storm: hold the records and the channels against what the players were told."""

import asyncio
import json
import re
import subprocess
import sys
from collections import Counter

from rules import VARIANTS, read_record
from tests.load.screen import posts_in
from tests.load.standin import TOKEN
from tests.load.standin.process import ROOT


async def export_records(crowd, folder):
    files = []
    for game in crowd.games:
        answer = await game.players[0].say("export", game=game.id)
        attached = answer.message["attachments"] if answer else []
        files.append(folder / f"game-{game.id}.txt")
        files[-1].write_text(attached[0]["text"] if attached else "not exported", encoding="utf-8")
    return files


async def record_faults(crowd, files):
    command = [sys.executable, "-m", "bot", "score", "--json", *files]
    scored = await asyncio.to_thread(subprocess.run, command, cwd=ROOT, capture_output=True, check=False)
    faults = []
    for game, file, line in zip(crowd.games, files, scored.stdout.splitlines(), strict=True):
        if error := json.loads(line).get("error"):
            faults.append(f"Game {game.id}: score refuses its record: {error}")
        elif len((record := read_record(file.read_bytes())).rolls) != record.variant.rounds:
            faults.append(f"Game {game.id} never finished.")
        else:
            faults += broken_promises(game, record)
    return faults


def broken_promises(game, record):
    for player in game.players:
        if (name := f"Player {player.user}") not in record.names:
            yield f"Game {game.id}: {name} lost their seat."
            continue
        for round, moves in enumerate(record.turns[record.names.index(name)], 1):
            promise, kept = player.promises[game.id, round], [*map(str, moves)]
            # Taps in doubt and the stand-in computer may have added moves, so order is all that is owed.
            rest = iter(kept)
            if not all(move in rest for move in promise.moves):
                yield f"Game {game.id}, round {round}: {name} was told {promise.moves}, but it holds {kept}."


def post_faults(crowd):
    faults = []
    for game in crowd.games:
        posts = [post for post in posts_in(crowd.discord, game.players[0].place) if post.game == game.id]
        rounds = range(1, VARIANTS[game.variant].rounds + 1)
        found = [what for post in posts if (what := _kind(post))]
        # A solo game has one post, which is edited from round to round.
        wanted = [*(rounds if len(game.players) > 1 else rounds[-1:]), "results"]
        if found != wanted:
            faults.append(f"Game {game.id} should have the posts {wanted}, and has {found}.")
        if doubled := [mark for mark, count in Counter(post.mark for post in posts).items() if count > 1]:
            faults.append(f"Game {game.id} has posts that were sent twice: {doubled}.")
        if stale := [post.text for post in posts if _kind(post) != "results" and not _is_a_line(post)]:
            faults.append(f"Game {game.id} is over, but these were never shrunk or deleted: {stale}.")
    return faults


def _is_a_line(post):
    return post.text.startswith("-# ") and not (post.deadline or post.message["attachments"])


def _kind(post):
    if post.ids("rematch"):
        return "results"
    found = re.search(r"· Round (\d+) of", post.text)
    return found and int(found[1])


def log_faults(logs):
    if any(TOKEN in log for log in logs):
        yield "The token is in a log."
    for line in {
        line for log in logs for line in re.findall(r"(?:ERROR|CRITICAL) .*|^Traceback.*", log, re.M)
    }:
        yield f"A log has: {line}"
