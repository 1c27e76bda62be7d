"""What the activities that are voted on share: ballots, on phones and by a show of hands."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Mapping

from sqlalchemy import Connection

from engine.core.messages import listed, say, say_count
from server.classroom.activities.runner import Cells, Command, Runner, Status, with_hands
from server.storage import totals
from server.storage.activities import Activity, Phase

MOST_BALLOTS = 3
VOTE_COLUMNS = tuple(f"vote_{ballot + 1}" for ballot in range(MOST_BALLOTS))


class BallotRunner(Runner):
    not_begun = Status(say("not voted"))
    show_label = say("Show the votes")
    reveal_label = say("Reveal the answer")

    @abstractmethod
    def votes(self, connection: Connection, activity: Activity) -> Mapping[str, Mapping[int, str]]:
        """Each student's votes, by ballot."""

    def ballots(self, connection: Connection, activity: Activity) -> list[Counter[str]]:
        """The count of each, with hands and without removed students. A last one that closed empty was never held."""
        removed = totals.removed_players(connection, activity.id)
        ballots = [activity.hands(ballot) for ballot in range(activity.ballot + 1)]
        for student, votes in self.votes(connection, activity).items():
            if student not in removed:
                for ballot, vote in votes.items():
                    ballots[ballot][vote] += 1
        while len(ballots) > 1 and not ballots[-1] and not activity.in_play:
            ballots.pop()
        return ballots

    def commands(self, activity: Activity) -> list[Command]:
        usual = super().commands(activity)
        again = [Command.VOTE_AGAIN] if activity.ballot + 1 < MOST_BALLOTS else []
        match activity.phase:
            case Phase.OPEN:
                return [Command.SHOW_VOTES, *usual]
            case Phase.VOTES:
                return [Command.REVEAL, *again, Command.END]
            case Phase.REVEALED:
                return [Command.END, *again]
            case Phase.ENDED if activity.answered:
                return usual
        return [*usual, Command.SHOW_VOTES]

    def ballot_after(self, connection: Connection, activity: Activity, command: Command) -> int:
        """Reopening goes back to the last ballot in which anyone voted, as that is the last that the results show."""
        if command == Command.REOPEN:
            by_hand = [ballot for ballot in range(activity.ballot + 1) if activity.hands(ballot)]
            return max([0, *by_hand, *map(max, self.votes(connection, activity).values())])
        return activity.ballot + (command == Command.VOTE_AGAIN)

    def turnout_words(self, connection: Connection, activity: Activity, done: int, total: int) -> str:
        held = len(self.ballots(connection, activity))
        words = say_count("<b>{count}</b> of {total} voted", "<b>{count}</b> of {total} voted", done, total=total)
        if held > 1:
            words = say_count(
                "<b>{count}</b> of {total} voted in vote {number}",
                "<b>{count}</b> of {total} voted in vote {number}",
                done,
                total=total,
                number=held,
            )
        return with_hands(words, total, activity.hands(held - 1).total())

    def exported(self, connection: Connection, activity: Activity) -> Mapping[str, Cells]:
        return {
            student: {VOTE_COLUMNS[ballot]: vote for ballot, vote in votes.items()}
            for student, votes in self.votes(connection, activity).items()
        }

    def statuses(self, connection: Connection, activity: Activity) -> Mapping[str, Status]:
        last = len(self.ballots(connection, activity)) - 1
        return {student: _status(votes, last) for student, votes in self.votes(connection, activity).items()}


def ballot_headings(held: int) -> list[str]:
    return [say("Vote {number}", number=number) for number in range(1, held + 1)] if held > 1 else [say("Votes")]


def _status(votes: Mapping[int, str], last_ballot: int) -> Status:
    if last_ballot in votes:
        return Status(say("voted"), done=True)
    ballots = listed(say("vote {number}", number=ballot + 1) for ballot in votes)
    return Status(say("voted in {ballots}", ballots=ballots))
