"""What must hold of every table's clock from one step to the next, whatever anyone does."""

from tests.monkey import stored

DAY = 86400
LONGEST_PAUSE, LONGEST_HOLIDAY, LONGEST_PACE = 30 * DAY, 31 * DAY, 14 * DAY


class ClockWatch:
    def __init__(self, world):
        self.world, self.before, self.then = world, {}, 0

    def check(self):
        now = self.world.env.now().timestamp()
        tables = stored.games(self.world.server, "kind = 'table' AND status = 'playing'")
        for game in tables:
            _check_end_is_in_sight(game, now)
            if (before := self.before.get(game.id)) and before.deadline and not _pace_was_set(before, game):
                self._check_nobody_was_caught_out(before, game, now)
        self.before, self.then = {game.id: game for game in tables}, now

    def _check_nobody_was_caught_out(self, before, game, now):
        shown = min(before.deadline, self.then + DAY) if before.clock["holiday_until"] else before.deadline
        assert not game.deadline or game.deadline >= shown, f"The deadline of game {game.id} fell."
        seats = {seat.user_id: seat for seat in game.people}
        for was in before.people:
            seat = seats.get(was.user_id)
            if seat and not (was.away or was.joined_round > 1) and seat.stand_ins != was.stand_ins:
                assert now >= shown, f"Game {game.id} closed a round before the deadline that it showed."
                assert now >= before.clock["opened_at"] + before.clock["pace"], (
                    f"Game {game.id} cut a round short."
                )
        self.world.tally["clocks checked"] += 1


def _pace_was_set(before, game):
    told = any(item["event"]["event"] == "pace" for item in game.news)
    return told and (game.news != before.news or game.clock["opened_at"] != before.clock["opened_at"])


def _check_end_is_in_sight(game, now):
    if game.deadline:
        more_time = 3 * len(game.seats) * LONGEST_PACE
        assert game.deadline <= now + max(LONGEST_PAUSE + LONGEST_PACE, LONGEST_HOLIDAY) + more_time
        assert game.alarm_at <= game.deadline, f"Game {game.id} would miss its deadline."
    else:
        assert game.clock["asleep"] or game.trouble, f"Game {game.id} has no deadline."
