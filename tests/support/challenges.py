"""Making a challenge and taking it, through the forms."""

from urllib.parse import urlsplit

from tests.support.web import Visitor


def play_rounds(visitor, rules, rounds, choice=0):
    """Returns the token of the last."""
    for _ in range(rounds):
        visitor.reach_decision(f"/play/{rules}")
        visitor.finish_round(choice)
    return urlsplit(visitor.page.link("/round/")).path.rpartition("/")[2]


def challenge(maker, rules="booth", rounds=3, choice=0):
    """Plays some rounds and makes a challenge of them. Returns its address."""
    last = play_rounds(maker, rules, rounds, choice)
    return send(maker, maker.get(f"/round/{last}").form("last"), rounds=rounds)


def send(maker, form, **fields):
    return maker.submit(form, **fields).response.request.path


def accept(app, url, name=""):
    friend = Visitor(app)
    friend.get(url)
    friend.submit(name=name)
    return friend


def play_out(friend, choice=0):
    """Returns every page on the way. The last is the result."""
    pages = [friend.page]
    while not friend.page.attributes("data-ending"):
        assert friend.page.status == 200, friend.page.text
        pages.append(friend.move(choice) if friend.to_move else friend.submit())
    return pages
