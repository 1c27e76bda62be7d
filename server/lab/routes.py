"""The lab's pages. Each keeps its whole state in its address, and stores nothing."""

from flask import Blueprint, Response, abort, request

from engine.analysis.measurable import Measurable
from engine.analysis.simulation import ROUNDS, SEED, simulate
from engine.analysis.trial import try_out
from engine.assembly import AnyGame
from engine.core.messages import say
from engine.core.scale import TIE
from engine.core.setup import Setup
from engine.core.strategies import EQUILIBRIUM
from engine.teaching.protocol import Teaching
from server.lab import figures
from server.lab.address import Address, requested_strategies
from server.lab.reply import read_controls, reply
from server.lab.seating import Seating, only_as_text, presets
from server.web.limits import heavy_work
from server.web.pages import requested_setup

blueprint = Blueprint("lab", __name__)
blueprint.add_app_template_global(only_as_text)
QUICK_MOVES = 100_000
LEAKS_SHOWN = 3
ROUNDS_OFFERED = tuple(10**power for power in range(1, 7))


@blueprint.app_template_global()
def lab_tabs(address: Address) -> list[tuple[str, str]]:
    """The label and the link of each view."""
    exhibits = address.setup.game_as(Teaching).lab().exhibits()
    return [
        (say("Solution"), address.tab_url("lab.solution")),
        (say("Try a strategy"), address.tab_url("lab.trial")),
        (say("Payoff matrix"), address.tab_url("lab_matrix.matrix")),
        *((shown.tab, address.tab_url("lab.exhibit", key=shown.key)) for shown in exhibits),
        (say("Simulate"), address.tab_url("lab.simulation")),
        (say("Demonstrate"), address.tab_url("lab_demo.demo")),
    ]


@blueprint.get("/lab/<game:kind>")
def solution(kind: type[AnyGame]) -> Response:
    setup = requested_setup(kind)
    lab = setup.game_as(Teaching).lab()
    solved = setup.game.solve()
    return reply(
        "lab/solution.html",
        Address(setup, {}),
        lab.solution_charts(),
        solution=solved,
        words=lab.solution_words(),
        figures=figures.solution_figures(setup.game, solved),
        gap_words=figures.gap_words(setup.game, solved.gap),
        certified=solved.gap <= TIE,
    )


@blueprint.get("/lab/<game:kind>/try")
def trial(kind: type[AnyGame]) -> Response:
    setup = requested_setup(kind)
    seating = _seating(setup, setup.game_as(Teaching).lab().first_try() or EQUILIBRIUM)
    tried = try_out(setup.game_as(Measurable), seating.lineup, seating.seat)
    address = Address(setup, seating.parameters)
    return reply(
        "lab/try.html",
        address,
        tried.critique.charts,
        seating.error,
        seating=seating,
        trial=tried,
        figures=figures.trial_figures(setup.game, seating, tried),
        rivals=figures.rival_figures(setup.game, seating, tried),
        presets=presets(setup),
        leaks=tried.leaks[:LEAKS_SHOWN],
        smaller_leaks=len(tried.leaks[LEAKS_SHOWN:]),
        against_it=Setup(setup.game, seating.studied.strategy, setup.seat),
    )


@blueprint.get("/lab/<game:kind>/simulate")
def simulation(kind: type[AnyGame]) -> Response:
    setup = requested_setup(kind)
    seating = _seating(setup, EQUILIBRIUM)
    values, error = read_controls({ROUNDS: 100, SEED: 1})
    work = setup.game_as(Measurable).simulator(seating.lineup).work(values[ROUNDS.name])
    with heavy_work(when=work > QUICK_MOVES):
        run = simulate(setup.game_as(Measurable), seating.lineup, values[ROUNDS.name], values[SEED.name])
    return reply(
        "lab/simulate.html",
        Address(setup, seating.parameters | values),
        [run.chart(seating.seat)],
        error,
        seating=seating,
        run=run,
        figures=figures.simulation_figures(setup.game, seating, run),
        lineup=figures.lineup_table(setup.game, seating, run),
        rounds_offered=ROUNDS_OFFERED,
        fields=(ROUNDS, SEED),
        next_seed=(values[SEED.name] + 1) % int(SEED.high + 1),
    )


@blueprint.get("/lab/<game:kind>/<key>")
def exhibit(kind: type[AnyGame], key: str) -> Response:
    setup = requested_setup(kind)
    offered = {shown.key: shown for shown in setup.game_as(Teaching).lab().exhibits()}
    shown = offered.get(key) or abort(404)
    values, error = read_controls(shown.controls)
    scene = shown.show(*values.values())
    return reply("lab/exhibit.html", Address(setup, values), scene.charts, error, exhibit=shown, scene=scene)


def _seating(setup: Setup, own: str) -> Seating:
    return Seating.read(setup, request.args.to_dict() | requested_strategies(setup), own)
